; RUN: %fold -mcpu=gfx1100 --only=wave.compare %s | FileCheck %s --check-prefixes=CHECK,W32
; RUN: %fold -mcpu=gfx900 --only=wave.compare %s | FileCheck %s --check-prefixes=CHECK,W64

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @false(
; CHECK-NEXT: ret i64 0
define i64 @false(i32 %x) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 -1, i32 1, i32 36)
  ret i64 %r
}

; CHECK-LABEL: @true(
; W32-NEXT: ballot.i32(i1 true)
; W32-NEXT: zext
; W64-NEXT: ballot.i64(i1 true)
define i64 @true(i32 %x) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 -1, i32 1, i32 40)
  ret i64 %r
}

; CHECK-LABEL: @itself(
; W32-NEXT: ballot.i32(i1 true)
; W32-NEXT: zext
; W64-NEXT: ballot.i64(i1 true)
define i64 @itself(i32 %x) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %x, i32 %x, i32 39)
  ret i64 %r
}

; CHECK-LABEL: @range(
; CHECK-NEXT: ret i64 0
define i64 @range(i32 %x) {
  %m = and i32 %x, 7
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %m, i32 7, i32 34)
  ret i64 %r
}

; CHECK-LABEL: @just_in_range(
; CHECK: amdgcn.icmp
define i64 @just_in_range(i32 %x) {
  %m = and i32 %x, 7
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %m, i32 7, i32 35)
  ret i64 %r
}

; CHECK-LABEL: @unresolved(
; CHECK-NEXT: amdgcn.icmp
define i64 @unresolved(i32 %x) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 ptrtoint (ptr addrspace(3) @shared to i32), i32 0, i32 33)
  ret i64 %r
}

; CHECK-LABEL: @zeros(
; W32-NEXT: ballot.i32(i1 true)
; W32-NEXT: zext
; W64-NEXT: ballot.i64(i1 true)
define i64 @zeros(float %x) {
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float 0.0, float -0.0, i32 1)
  ret i64 %r
}

; CHECK-LABEL: @nan(
; CHECK-NEXT: ret i64 0
define i64 @nan(float %x) {
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float 0x7FF8000000000000, i32 6)
  ret i64 %r
}

; CHECK-LABEL: @denormal_kept(
; CHECK-NEXT: ret i64 0
define i64 @denormal_kept(float %x) {
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float 0x36A0000000000000, float 0.0, i32 1)
  ret i64 %r
}

; CHECK-LABEL: @denormal_unknown(
; CHECK-NEXT: amdgcn.fcmp
define i64 @denormal_unknown(float %x) "denormal-fp-math-f32"="dynamic,dynamic" {
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float 0x36A0000000000000, float 0.0, i32 1)
  ret i64 %r
}

; CHECK-LABEL: @strictfp(
; CHECK-NEXT: amdgcn.fcmp
define i64 @strictfp(float %x) strictfp {
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float 0x7FF8000000000000, i32 4) strictfp
  ret i64 %r
}

; CHECK-LABEL: @swap(
; CHECK-NEXT: (i32 noundef %x, i32 5, i32 38)
define i64 @swap(i32 %x) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 5, i32 noundef %x, i32 40)
  ret i64 %r
}

; CHECK-LABEL: @swap_float(
; CHECK-NEXT: (float %x, float 1.000000e+00, i32 11)
define i64 @swap_float(float %x) {
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float 1.0, float %x, i32 13)
  ret i64 %r
}

; CHECK-LABEL: @equals_true(
; CHECK: icmp.i64.i32(i32 %z, i32 0, i32 33)
define i64 @equals_true(i1 %c) {
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 1, i32 32)
  ret i64 %r
}

; CHECK-LABEL: @equals_all_ones(
; CHECK: icmp.i64.i32(i32 %z, i32 0, i32 33)
define i64 @equals_all_ones(i1 %c) {
  %z = sext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 -1, i32 32)
  ret i64 %r
}

; CHECK-LABEL: @absorb(
; CHECK-NEXT: icmp.i64.i32(i32 %a, i32 %b, i32 40)
define i64 @absorb(i32 %a, i32 %b) {
  %c = icmp slt i32 %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

; CHECK-LABEL: @absorb_inverted(
; CHECK-NEXT: icmp.i64.i64(i64 %a, i64 %b, i32 35)
define i64 @absorb_inverted(i64 %a, i64 %b) {
  %c = icmp ult i64 %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 32)
  ret i64 %r
}

; CHECK-LABEL: @absorb_true(
; CHECK-NEXT: fcmp.i64.f64(double %a, double %b, i32 8)
define i64 @absorb_true(double %a, double %b) {
  %c = fcmp uno double %a, %b
  %z = sext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 -1, i32 32)
  ret i64 %r
}

; CHECK-LABEL: @absorb_inverted_float(
; CHECK-NEXT: fcmp.i64.f16(half %a, half %b, i32 11)
define i64 @absorb_inverted_float(half %a, half %b) {
  %c = fcmp olt half %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 32)
  ret i64 %r
}

; CHECK-LABEL: @absorb_never(
; CHECK-NEXT: ret i64 0
define i64 @absorb_never(float %a, float %b) {
  %c = fcmp false float %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

; CHECK-LABEL: @widen_signed(
; CHECK-NEXT: sext i8 %a to i16
; CHECK-NEXT: sext i8 %b to i16
; CHECK-NEXT: icmp.i64.i16({{.*}}, i32 38)
define i64 @widen_signed(i8 %a, i8 %b) {
  %c = icmp sgt i8 %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

; CHECK-LABEL: @widen_unsigned(
; CHECK-NEXT: zext i33 %a to i64
; CHECK-NEXT: zext i33 %b to i64
; CHECK-NEXT: icmp.i64.i64({{.*}}, i32 37)
define i64 @widen_unsigned(i33 %a, i33 %b) {
  %c = icmp ule i33 %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

; CHECK-LABEL: @of_truths(
; CHECK: icmp.i64.i32(i32 %z, i32 0, i32 33)
define i64 @of_truths(i1 %a, i1 %b) {
  %c = icmp ne i1 %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

; CHECK-LABEL: @too_wide(
; CHECK: icmp.i64.i32(i32 %z, i32 0, i32 33)
define i64 @too_wide(i128 %a, i128 %b) {
  %c = icmp eq i128 %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

; CHECK-LABEL: @bfloat(
; CHECK: icmp.i64.i32(i32 %z, i32 0, i32 33)
define i64 @bfloat(bfloat %a, bfloat %b) {
  %c = fcmp oeq bfloat %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

; CHECK-LABEL: @pointers(
; CHECK: icmp.i64.i32(i32 %z, i32 0, i32 33)
define i64 @pointers(ptr %a, ptr %b) {
  %c = icmp eq ptr %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

; CHECK-LABEL: @ordered_test(
; CHECK: icmp.i64.i32(i32 %z, i32 0, i32 40)
define i64 @ordered_test(i32 %a, i32 %b) {
  %c = icmp eq i32 %a, %b
  %z = sext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 40)
  ret i64 %r
}

; CHECK-LABEL: @unreachable(
; CHECK: icmp.i64.i32(i32 %z, i32 0, i32 33)
define i64 @unreachable(i32 %x) {
  ret i64 0
dead:
  %c = icmp ne i32 %z, 0
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

@shared = addrspace(3) global i32 poison

; CHECK-LABEL: @undef_beside_constant(
; CHECK-NEXT: ret i64 0
define i64 @undef_beside_constant() {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 undef, i32 1, i32 32)
  ret i64 %r
}
