; RUN: %fold --only=word.dot-fold -mcpu=gfx906 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @zero_factor(
; CHECK-NEXT: ret i32 %c
define i32 @zero_factor(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.udot8(i32 %a, i32 0, i32 %c, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @zero_pair(
; CHECK-NEXT: ret i32 %c
define i32 @zero_pair(<2 x i16> %a, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot2(<2 x i16> zeroinitializer, <2 x i16> %a, i32 %c, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @constant_factors(
; CHECK-NEXT: add i32 %c, -10
define i32 @constant_factors(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 -1, i32 16909060, i32 %c, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @all_constant(
; CHECK-NEXT: ret i32 2555
define i32 @all_constant() {
  %r = call i32 @llvm.amdgcn.udot4(i32 -1, i32 16909060, i32 5, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @takes_a_sum(
; CHECK-NEXT: sdot4(i32 %a, i32 %b, i32 %c, i1 false)
; CHECK-NEXT: ret
define i32 @takes_a_sum(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 true)
  %r = add nsw i32 %c, %d
  ret i32 %r
}

; CHECK-LABEL: @takes_a_constant(
; CHECK-NEXT: udot4(i32 %a, i32 %b, i32 -2, i1 false)
; CHECK-NEXT: ret
define i32 @takes_a_constant(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.udot4(i32 %a, i32 %b, i32 7, i1 false)
  %r = add i32 %d, -9
  ret i32 %r
}

; CHECK-LABEL: @near_miss_may_clamp(
; CHECK: %r = add
define i32 @near_miss_may_clamp(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 2147483000, i1 true)
  %r = add i32 %d, -9
  ret i32 %r
}

; CHECK-LABEL: @near_miss_unsigned_may_clamp(
; CHECK: %r = add
define i32 @near_miss_unsigned_may_clamp(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.udot4(i32 %a, i32 %b, i32 -5, i1 true)
  %r = add i32 %d, 9
  ret i32 %r
}

; CHECK-LABEL: @near_miss_constants_may_clamp(
; CHECK: %r = call
define i32 @near_miss_constants_may_clamp(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 -1, i32 16909060, i32 %c, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @near_miss_two_addends(
; CHECK: %r = add
define i32 @near_miss_two_addends(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 7, i1 false)
  %r = add i32 %d, %c
  ret i32 %r
}

; CHECK-LABEL: @near_miss_used_twice(
; CHECK: %s = add
define i32 @near_miss_used_twice(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 false)
  %s = add i32 %d, %c
  %r = xor i32 %s, %d
  ret i32 %r
}
