; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx1100 --only=wave.uniform-reduce %s | FileCheck %s
; RUN: %fold -mcpu=gfx900 --only=wave.uniform-reduce %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @min(
; CHECK-NEXT: ret i32 %u
define i32 @min(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.min(i32 %u, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @max(
; CHECK-NEXT: ret i32 %u
define i32 @max(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.max(i32 %u, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @and(
; CHECK-NEXT: ret i32 %u
define i32 @and(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.and(i32 %u, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @or(
; CHECK-NEXT: ret i32 %u
define i32 @or(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.or(i32 %u, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @add(
; CHECK-NEXT: ballot.i{{32|64}}(i1 true)
; CHECK-NEXT: ctpop
; CHECK: %r = mul i32 %u,
define i32 @add(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.add(i32 %u, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @wide(
; CHECK-NEXT: ballot.i{{32|64}}(i1 true)
; CHECK-NEXT: ctpop
; CHECK: %r = mul i64 %u,
define i64 @wide(i64 inreg %u) {
  %r = call i64 @llvm.amdgcn.wave.reduce.add(i64 %u, i32 0)
  ret i64 %r
}

; CHECK-LABEL: @count(
; CHECK-NEXT: ballot.i{{32|64}}(i1 true)
; CHECK-NEXT: ctpop
; CHECK-NOT: mul
; CHECK: ret
define i32 @count(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.add(i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @zero(
; CHECK-NEXT: ret i32 0
define i32 @zero(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.xor(i32 0, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @sub(
; CHECK-NEXT: ballot.i{{32|64}}(i1 true)
; CHECK-NEXT: ctpop
; CHECK: sub i32 0, %u
; CHECK-NEXT: mul
define i32 @sub(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.sub(i32 %u, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @xor(
; CHECK-NEXT: ballot.i{{32|64}}(i1 true)
; CHECK-NEXT: ctpop
; CHECK: and i32 {{.*}}, 1
; CHECK-NEXT: mul
define i32 @xor(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.xor(i32 %u, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @fmax(
; CHECK-NEXT: ret float %u
define float @fmax(float inreg %u) {
  %r = call float @llvm.amdgcn.wave.reduce.fmax(float %u, i32 0)
  ret float %r
}

; CHECK-LABEL: @fadd(
; CHECK-NEXT: wave.reduce
define float @fadd(float inreg %u) {
  %r = call float @llvm.amdgcn.wave.reduce.fadd(float %u, i32 0)
  ret float %r
}

; CHECK-LABEL: @fadd_reassoc(
; CHECK-NEXT: ballot.i{{32|64}}(i1 true)
; CHECK-NEXT: ctpop
; CHECK: %r = fmul reassoc float %u,
define float @fadd_reassoc(float inreg %u) {
  %r = call reassoc float @llvm.amdgcn.wave.reduce.fadd(float %u, i32 0)
  ret float %r
}

; CHECK-LABEL: @fsub(
; CHECK-NEXT: wave.reduce
define float @fsub(float inreg %u) {
  %r = call reassoc float @llvm.amdgcn.wave.reduce.fsub(float %u, i32 0)
  ret float %r
}

; CHECK-LABEL: @sum_of_undef(
; CHECK-NEXT: ret i32 0
define i32 @sum_of_undef() {
  %r = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 undef, i32 0)
  ret i32 %r
}
