; RUN: %fold --only=word.bit-field -mcpu=gfx1100 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @bit_minus_one(
; CHECK-NEXT: shl i32 %x, 28
; CHECK-NEXT: ashr i32 %1, 31
; CHECK-NEXT: xor i32 %2, -1
define i32 @bit_minus_one(i32 %x) {
  %s = lshr i32 %x, 3
  %o = or i32 %s, -2
  %r = add i32 %o, 1
  ret i32 %r
}

; CHECK-LABEL: @biased_nibble(
; CHECK-NEXT: lshr i32 %x, 4
; CHECK-NEXT: and i32 %1, 15
; CHECK-NEXT: add i32 %2, -8
define i32 @biased_nibble(i32 %x) {
  %s = ashr i32 %x, 4
  %o = or i32 %s, -16
  %r = add i32 %o, 8
  ret i32 %r
}

; CHECK-LABEL: @constants_first(
; CHECK: add i32 %2, 5
define i32 @constants_first(i32 %x) {
  %s = lshr i32 %x, 30
  %o = or i32 -2, %s
  %r = add nsw i32 7, %o
  ret i32 %r
}

; CHECK-LABEL: @near_miss_gap(
; CHECK-NOT: and i32
define i32 @near_miss_gap(i32 %x) {
  %s = lshr i32 %x, 4
  %o = or i32 %s, -48
  %r = add i32 %o, 8
  ret i32 %r
}

define i32 @near_miss_past_the_top(i32 %x) {
  %s = ashr i32 %x, 30
  %o = or i32 %s, -16
  %r = add i32 %o, 8
  ret i32 %r
}

define i32 @near_miss_unknown_addend(i32 %x, i32 %y) {
  %s = lshr i32 %x, 4
  %o = or i32 %s, -16
  %r = add i32 %o, %y
  ret i32 %r
}

define i32 @near_miss_shift_stays(i32 %x, ptr addrspace(1) %out) {
  %s = lshr i32 %x, 4
  %o = or i32 %s, -16
  %r = add i32 %o, 8
  store i32 %s, ptr addrspace(1) %out
  ret i32 %r
}

define i32 @near_miss_or_stays(i32 %x, ptr addrspace(1) %out) {
  %s = lshr i32 %x, 4
  %o = or i32 %s, -16
  %r = add i32 %o, 8
  store i32 %o, ptr addrspace(1) %out
  ret i32 %r
}
