; RUN: %fold --only=word.to-half -mcpu=gfx942 %s | FileCheck %s
; RUN: wavefold --only=word.to-half -mcpu=gfx700 %s -o - | not grep i16
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @signed(
; CHECK: %1 = trunc i32 %n to i16
; CHECK-NEXT: sitofp i16 %1 to half
define half @signed(i32 %x) {
  %n = ashr i32 %x, 16
  %r = sitofp i32 %n to half
  ret half %r
}

; CHECK-LABEL: @not_negative(
; CHECK: uitofp i16 %1 to half
define half @not_negative(i32 %x) {
  %n = lshr i32 %x, 16
  %r = sitofp i32 %n to half
  ret half %r
}

; CHECK-LABEL: @pair(
; CHECK: uitofp <2 x i16>
define <2 x half> @pair(<2 x i32> %x) {
  %n = and <2 x i32> %x, <i32 15, i32 255>
  %r = uitofp <2 x i32> %n to <2 x half>
  ret <2 x half> %r
}

; CHECK-LABEL: @near_miss_17_bits(
; CHECK-NOT: i16
define half @near_miss_17_bits(i32 %x) {
  %n = ashr i32 %x, 15
  %r = sitofp i32 %n to half
  ret half %r
}

define half @near_miss_read_without_a_sign(i32 %x) {
  %n = ashr i32 %x, 24
  %r = uitofp i32 %n to half
  ret half %r
}

define <2 x half> @near_miss_one_wide_element(<2 x i32> %x) {
  %n = and <2 x i32> %x, <i32 15, i32 65536>
  %r = uitofp <2 x i32> %n to <2 x half>
  ret <2 x half> %r
}

define float @near_miss_float(i32 %x) {
  %n = ashr i32 %x, 24
  %r = sitofp i32 %n to float
  ret float %r
}

define half @near_miss_uniform(i32 inreg %x) {
  %n = ashr i32 %x, 24
  %r = sitofp i32 %n to half
  ret half %r
}
