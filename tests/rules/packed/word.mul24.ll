; RUN: %fold --only=word.mul24 -mcpu=gfx942 %s | FileCheck %s
; One factor of each dot product is the most extreme constant, since z3 cannot do products of products.
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @signed_scale(
; CHECK: mul.i24.i32(i32 %d, i32 %s)
define i32 @signed_scale(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 -2139062144, i32 0, i1 false)
  %s = ashr i32 %c, 8
  %r = mul i32 %d, %s
  ret i32 %r
}

; CHECK-LABEL: @unsigned_scale(
; CHECK: mul.u24.i32(i32 %s, i32 %d)
define i32 @unsigned_scale(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.udot4(i32 %a, i32 -1, i32 0, i1 false)
  %s = lshr i32 %c, 8
  %r = mul i32 %s, %d
  ret i32 %r
}

; CHECK-LABEL: @chain_and_bias(
; CHECK: mul.i24
define i32 @chain_and_bias(i32 %a, i32 %b, i32 %c) {
  %first = call i32 @llvm.amdgcn.sdot8(i32 %a, i32 -2004318072, i32 0, i1 false)
  %second = call i32 @llvm.amdgcn.sdot8(i32 %b, i32 -2004318072, i32 %first, i1 false)
  %d = sub i32 %second, 100
  %s = and i32 %c, 63
  %r = mul i32 %d, %s
  ret i32 %r
}

; CHECK-LABEL: @distances(
; CHECK: mul.u24
define i32 @distances(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sad.u8(i32 %a, i32 %b, i32 0)
  %s = and i32 %c, 255
  %r = mul i32 %d, %s
  ret i32 %r
}

; CHECK-LABEL: @near_miss_wide_scale(
; CHECK-NOT: amdgcn.mul
; CHECK: {{^}}declare
define i32 @near_miss_wide_scale(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 false)
  %s = ashr i32 %c, 7
  %r = mul i32 %d, %s
  ret i32 %r
}

define i32 @near_miss_24_bits_without_a_sign(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 false)
  %s = lshr i32 %c, 8
  %r = mul i32 %d, %s
  ret i32 %r
}

define i32 @near_miss_any_accumulator(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 %c, i1 false)
  %s = ashr i32 %c, 24
  %r = mul i32 %d, %s
  ret i32 %r
}

define i32 @near_miss_near_the_limit(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 8323072, i1 false)
  %s = ashr i32 %c, 24
  %r = mul i32 %d, %s
  ret i32 %r
}

define i32 @near_miss_halves(i32 %a, i32 %b, i32 %c) {
  %x = bitcast i32 %a to <2 x i16>
  %d = call i32 @llvm.amdgcn.sdot2(<2 x i16> %x, <2 x i16> %x, i32 0, i1 false)
  %s = ashr i32 %c, 24
  %r = mul i32 %d, %s
  ret i32 %r
}

define i32 @near_miss_shift(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 false)
  %r = mul i32 %d, 8
  ret i32 %r
}
