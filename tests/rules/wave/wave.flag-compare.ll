; RUN: %fold -mcpu=gfx942 %s | FileCheck %s

target triple = "amdgcn--"

; CHECK-LABEL: @equal(
; CHECK: icmp eq i32 %bit, 0
; CHECK-NEXT: %r = xor i1 %c,
define i1 @equal(float %a, i32 %x) {
  %c = fcmp ogt float %a, 0.0
  %flag = zext i1 %c to i32
  %bit = and i32 %x, 1
  %r = icmp eq i32 %bit, %flag
  ret i1 %r
}

; CHECK-LABEL: @unequal(
; CHECK: icmp ne i32 %bit, 0
; CHECK-NEXT: %r = xor i1 %c,
define i1 @unequal(float %a, i32 %x) {
  %c = fcmp ogt float %a, 0.0
  %flag = zext i1 %c to i32
  %bit = lshr i32 %x, 31
  %r = icmp ne i32 %flag, %bit
  ret i1 %r
}

; CHECK-LABEL: @two_bits(
; CHECK: %r = icmp
define i1 @two_bits(float %a, i32 %x) {
  %c = fcmp ogt float %a, 0.0
  %flag = zext i1 %c to i32
  %bits = and i32 %x, 3
  %r = icmp eq i32 %bits, %flag
  ret i1 %r
}

; CHECK-LABEL: @ordered(
; CHECK: %r = icmp
define i1 @ordered(float %a, i32 %x) {
  %c = fcmp ogt float %a, 0.0
  %flag = zext i1 %c to i32
  %bit = and i32 %x, 1
  %r = icmp ult i32 %bit, %flag
  ret i1 %r
}

; CHECK-LABEL: @sign_extended(
; CHECK: %r = icmp
define i1 @sign_extended(float %a, i32 %x) {
  %c = fcmp ogt float %a, 0.0
  %flag = sext i1 %c to i32
  %bit = and i32 %x, 1
  %r = icmp eq i32 %bit, %flag
  ret i1 %r
}

; CHECK-LABEL: @number_needed_anyway(
; CHECK: %r = icmp
define i1 @number_needed_anyway(float %a, i32 %x) {
  %c = fcmp ogt float %a, 0.0
  %flag = zext i1 %c to i32
  %bit = and i32 %x, %flag
  %r = icmp eq i32 %bit, %flag
  ret i1 %r
}
