; RUN: %fold -mcpu=gfx1100 -mattr=+wavefrontsize64 --only=lane.hoist %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @unary(
; CHECK-NEXT: %1 = call float @llvm.amdgcn.readfirstlane.f32(float %x)
; CHECK-NEXT: %r = fneg nsz float %1
define float @unary(float %x, float inreg %u) {
  %v = fneg nsz float %x
  %r = call float @llvm.amdgcn.readfirstlane(float %v)
  ret float %r
}

; CHECK-LABEL: @extension(
; CHECK-NEXT: readfirstlane.i16(i16 %x)
; CHECK-NEXT: %r = zext i16 %1
define i32 @extension(i16 %x, i16 inreg %u) {
  %v = zext i16 %x to i32
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @truth(
; CHECK-NEXT: readfirstlane.i1(i1 %x)
define i32 @truth(i1 %x, i1 inreg %u) {
  %v = zext i1 %x to i32
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @pointer(
; CHECK-NEXT: readfirstlane.p3
define i32 @pointer(ptr addrspace(3) %x, ptr addrspace(3) inreg %u) {
  %v = ptrtoint ptr addrspace(3) %x to i32
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @byte(
; CHECK-NEXT: %v = 
define i32 @byte(i8 %x, i8 inreg %u) {
  %v = zext i8 %x to i32
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @three_halves(
; CHECK-NEXT: %v = 
define <3 x i32> @three_halves(<3 x i16> %x, <3 x i16> inreg %u) {
  %v = zext <3 x i16> %x to <3 x i32>
  %r = call <3 x i32> @llvm.amdgcn.readfirstlane(<3 x i32> %v)
  ret <3 x i32> %r
}

; CHECK-LABEL: @six_halves(
; CHECK-NEXT: %v = 
define <3 x i32> @six_halves(<6 x i16> %x, <6 x i16> inreg %u) {
  %v = bitcast <6 x i16> %x to <3 x i32>
  %r = call <3 x i32> @llvm.amdgcn.readfirstlane(<3 x i32> %v)
  ret <3 x i32> %r
}

; CHECK-LABEL: @one_element(
; CHECK-NEXT: %v = 
define i32 @one_element(<1 x i32> %x, <1 x i32> inreg %u) {
  %v = bitcast <1 x i32> %x to i32
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @scratch_address(
; CHECK-NEXT: %v = 
define ptr @scratch_address(ptr addrspace(5) %x, ptr addrspace(5) inreg %u) {
  %v = addrspacecast ptr addrspace(5) %x to ptr
  %r = call ptr @llvm.amdgcn.readfirstlane(ptr %v)
  ret ptr %r
}

; CHECK-LABEL: @right_uniform(
; CHECK-NEXT: readlane.i32(i32 %x, i32 %u)
; CHECK-NEXT: %r = add nsw i32 %1, %u
define i32 @right_uniform(i32 %x, i32 inreg %u) {
  %v = add nsw i32 %x, %u
  %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 %u)
  ret i32 %r
}

; CHECK-LABEL: @left_uniform(
; CHECK-NEXT: readfirstlane.i32(i32 %x)
; CHECK-NEXT: %r = sub i32 %u, %1
define i32 @left_uniform(i32 %x, i32 inreg %u) {
  %v = sub i32 %u, %x
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @neither_uniform(
; CHECK-NEXT: %v = 
define i32 @neither_uniform(i32 %x, i32 inreg %u) {
  %v = mul i32 %x, %x
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @first_lane_divides(
; CHECK-NEXT: readfirstlane
; CHECK-NEXT: udiv i32 %u, %1
define i32 @first_lane_divides(i32 %x, i32 inreg %u) {
  %v = udiv i32 %u, %x
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @any_lane_divides(
; CHECK-NEXT: %v = 
define i32 @any_lane_divides(i32 %x, i32 inreg %u) {
  %v = udiv i32 %u, %x
  %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 1)
  ret i32 %r
}

; CHECK-LABEL: @unknown_divisor(
; CHECK-NEXT: %v = 
define i32 @unknown_divisor(i32 %x, i32 inreg %u) {
  %v = sdiv i32 %x, %u
  %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 1)
  ret i32 %r
}

; CHECK-LABEL: @minus_one(
; CHECK-NEXT: %v = 
define i32 @minus_one(i32 %x, i32 inreg %u) {
  %v = srem i32 %x, -1
  %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 1)
  ret i32 %r
}

; CHECK-LABEL: @safe_divisor(
; CHECK-NEXT: readlane
; CHECK-NEXT: sdiv i32 %1, 3
define i32 @safe_divisor(i32 %x, i32 inreg %u) {
  %v = sdiv i32 %x, 3
  %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 1)
  ret i32 %r
}

; CHECK-LABEL: @strictfp(
; CHECK-NEXT: %v = 
define float @strictfp(float %x, float inreg %u) strictfp {
  %v = fadd float %x, %u
  %r = call float @llvm.amdgcn.readfirstlane(float %v) strictfp
  ret float %r
}

; CHECK-LABEL: @permlane_bitcast(
; CHECK-NEXT: permlane64.f32(float %x)
; CHECK-NEXT: asm "", "=v,0"
; CHECK-NEXT: bitcast
define i32 @permlane_bitcast(float %x, float inreg %u) noinline {
  %v = bitcast float %x to i32
  %r = call i32 @llvm.amdgcn.permlane64(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @permlane_sum(
; CHECK-NEXT: %v = 
define i32 @permlane_sum(i32 %x, i32 inreg %u) {
  %v = add i32 %x, 1
  %r = call i32 @llvm.amdgcn.permlane64(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @claims(
; CHECK-NEXT: call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
define i32 @claims(i32 %x, i32 inreg %u) {
  %v = and i32 %x, 7
  %r = call range(i32 0, 8) i32 @llvm.amdgcn.readfirstlane(i32 noundef %v)
  ret i32 %r
}

; CHECK-LABEL: @chain(
; CHECK-NEXT: readfirstlane.i32(i32 %x)
; CHECK-NEXT: xor
; CHECK-NEXT: shl
define i32 @chain(i32 %x, i32 inreg %u) {
  %a = xor i32 %x, 5
  %v = shl i32 %a, 2
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @late_index(
; CHECK-NEXT: %n = add
; CHECK-NEXT: readlane.i32(i32 %x, i32 %n)
define i32 @late_index(i32 %x, i32 inreg %u) {
  %v = add i32 %x, 1
  %n = add i32 %u, 1
  %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @second_user(
; CHECK-NEXT: %v = 
define i32 @second_user(i32 %x, i32 inreg %u) {
  %v = add i32 %x, 1
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  %s = add i32 %r, %v
  ret i32 %s
}

; CHECK-LABEL: @other_block(
; CHECK-NEXT: %v = 
define i32 @other_block(i32 %x, i32 inreg %u) {
  %v = add i32 %x, 1
  br label %next
next:
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @token(
; CHECK: readfirstlane.i32(i32 %x) [ "convergencectrl"(token %t) ]
define i32 @token(i32 %x, i32 inreg %u) convergent {
  %t = call token @llvm.experimental.convergence.entry()
  %v = add i32 %x, 1
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v) [ "convergencectrl"(token %t) ]
  ret i32 %r
}

; CHECK-LABEL: @unreachable(
; CHECK: readfirstlane.i32(i32 %v)
define i32 @unreachable(i32 %x, i32 inreg %u) {
  ret i32 0
dead:
  %v = add i32 %r, 1
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}
