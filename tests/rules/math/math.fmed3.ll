; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret float poison
define float @poison(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float poison, float %y)
  ret float %r
}

; CHECK-LABEL: @nan_first(
; CHECK-NEXT: %r = call float @llvm.minnum.f32(float %qx, float %y)
define float @nan_first(float %y, float nofpclass(snan) %qx) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x7FF8000000000000, float %qx, float %y)
  ret float %r
}

; CHECK-LABEL: @nan_beside_signalling(
; CHECK-NEXT: [[QUIET:%.*]] = call float @llvm.canonicalize.f32(float %x)
; CHECK-NEXT: %r = call float @llvm.minnum.f32(float [[QUIET]], float %y)
define float @nan_beside_signalling(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x7FF8000000000000, float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @nan_third(
; CHECK-NEXT: %r = call float @llvm.minnum.f32(float %x, float %y)
define float @nan_third(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF8000000000000)
  ret float %r
}

; CHECK-LABEL: @undef_second(
; CHECK-NEXT: %r = call float @llvm.minnum.f32(float %qx, float %y)
define float @undef_second(float %y, float nofpclass(snan) %qx) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %qx, float undef, float %y)
  ret float %r
}

; CHECK-LABEL: @nan_keeps_claims(
; CHECK-NEXT: %r = call nsz float @llvm.minnum.f32(float noundef %x, float %y)
define float @nan_keeps_claims(float %x, float %y) {
  %r = call nsz float @llvm.amdgcn.fmed3.f32(float noundef %x, float %y, float 0x7FF8000000000000)
  ret float %r
}

; CHECK-LABEL: @nan_in_shader(
; CHECK-NEXT: %r = call float @llvm.{{minimumnum|minnum}}.f32(float %x, float %y)
define amdgpu_ps float @nan_in_shader(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF4000000000000)
  ret float %r
}

; CHECK-LABEL: @nan_on_gfx12(
; CHECK-NEXT: %r = call float @llvm.{{minnum|minimumnum}}.f32(float %x, float %y)
define amdgpu_ps float @nan_on_gfx12(float %x, float %y) "target-cpu"="gfx1200" {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF8000000000000)
  ret float %r
}

; CHECK-LABEL: @signalling_first(
; CHECK-NEXT: ret float %y
define float @signalling_first(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x7FF4000000000000, float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @signalling_second(
; CHECK-NEXT: ret float %y
define amdgpu_ps float @signalling_second(float %y) "amdgpu-ieee"="true" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x7FF8000000000000, float 0x7FF4000000000000, float %y)
  ret float %r
}

; CHECK-LABEL: @signalling_third(
; CHECK-NEXT: ret float 0x7FFC000000000000
define float @signalling_third(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF4000000000000)
  ret float %r
}

; CHECK-LABEL: @signalling_on_gfx12(
; CHECK-NEXT: %r = call float @llvm.{{minnum|minimumnum}}.f32(float %x, float %y)
define float @signalling_on_gfx12(float %x, float %y) "target-cpu"="gfx1200" {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF4000000000000)
  ret float %r
}

; CHECK-LABEL: @plus_infinity(
; CHECK-NEXT: %r = call float @llvm.maxnum.f32(float %fx, float %fy)
define float @plus_infinity(float nofpclass(nan inf) %fx, float nofpclass(nan inf) %fy) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %fx, float 0x7FF0000000000000, float %fy)
  ret float %r
}

; CHECK-LABEL: @minus_infinity(
; CHECK-NEXT: %r = call nnan nsz float @llvm.minnum.f32(float %x, float %y)
define float @minus_infinity(float %x, float %y) {
  %r = call nnan nsz float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0xFFF0000000000000)
  ret float %r
}

; CHECK-LABEL: @infinity_beside_nan(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %fx, float %y, float 0x7FF0000000000000)
define float @infinity_beside_nan(float %y, float nofpclass(nan inf) %fx) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %fx, float %y, float 0x7FF0000000000000)
  ret float %r
}

; CHECK-LABEL: @constants(
; CHECK-NEXT: ret float 5.000000e-01
define float @constants() {
  %r = call float @llvm.amdgcn.fmed3.f32(float 4.0, float -1.0, float 0.5)
  ret float %r
}

; CHECK-LABEL: @orders_zeros(
; CHECK-NEXT: ret float -0.000000e+00
define float @orders_zeros() {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float -0.0, float -1.0)
  ret float %r
}

; CHECK-LABEL: @constants_with_nan(
; CHECK-NEXT: ret float 3.000000e+00
define float @constants_with_nan() {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x7FF8000000000000, float 5.0, float 3.0)
  ret float %r
}

; CHECK-LABEL: @half_constants(
; CHECK-NEXT: ret half 0xH4000
define half @half_constants() {
  %r = call half @llvm.amdgcn.fmed3.f16(half 3.0, half 1.0, half 2.0)
  ret half %r
}

; CHECK-LABEL: @denormal_may_flush(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float 0x36A0000000000000, float 1.000000e+00, float -1.000000e+00)
define float @denormal_may_flush() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x36A0000000000000, float 1.0, float -1.0)
  ret float %r
}

; CHECK-LABEL: @moves_in_shader(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float noundef %x, float 0.000000e+00, float 1.000000e+00)
define amdgpu_ps float @moves_in_shader(float %x) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float 1.0, float noundef %x)
  ret float %r
}

; CHECK-LABEL: @moves_by_attribute(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 1.000000e+00)
define float @moves_by_attribute(float %x, float %y) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 1.0, float %y)
  ret float %r
}

; CHECK-LABEL: @moves_quiet_operand(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %qx, float 0.000000e+00, float 1.000000e+00)
define float @moves_quiet_operand(float nofpclass(snan) %qx) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float 1.0, float %qx)
  ret float %r
}

; CHECK-LABEL: @moves_first_two_only(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 1.000000e+00, float %y)
define float @moves_first_two_only(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 1.0, float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @third_may_signal(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float 1.000000e+00, float %x)
define float @third_may_signal(float %x) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float 1.0, float %x)
  ret float %r
}

; CHECK-LABEL: @first_may_signal(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 1.000000e+00, float %qx)
define float @first_may_signal(float %x, float nofpclass(snan) %qx) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 1.0, float %qx)
  ret float %r
}

; CHECK-LABEL: @nothing_signals_on_gfx12(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 0.000000e+00, float 1.000000e+00)
define float @nothing_signals_on_gfx12(float %x) "target-cpu"="gfx1200" "amdgpu-ieee"="true" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float 1.0, float %x)
  ret float %r
}

; CHECK-LABEL: @narrows(
; CHECK-NEXT: [[HALF:%.*]] = call half @llvm.amdgcn.fmed3.f16(half %qh, half %qg, half 0xH4000)
; CHECK-NEXT: %r = fpext half [[HALF]] to float
define float @narrows(half nofpclass(snan) %qh, half nofpclass(snan) %qg) {
  %a = fpext half %qh to float
  %t = fpext half %qg to float
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float %t, float 2.0)
  ret float %r
}

; CHECK-LABEL: @narrows_in_shader(
; CHECK-NEXT: [[HALF:%.*]] = call half @llvm.amdgcn.fmed3.f16(half %h, half 0xHBC00, half 0xH4000)
; CHECK-NEXT: %r = fpext half [[HALF]] to float
define amdgpu_ps float @narrows_in_shader(half %h) {
  %a = fpext half %h to float
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @half_may_signal(
; CHECK-NEXT: %a = fpext half %h to float
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.000000e+00, float 2.000000e+00)
define float @half_may_signal(half %h) {
  %a = fpext half %h to float
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @constant_too_fine(
; CHECK-NEXT: %a = fpext half %qh to float
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.000000e+00, float 0x3FF0000020000000)
define float @constant_too_fine(half nofpclass(snan) %qh) {
  %a = fpext half %qh to float
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.0, float 0x3FF0000020000000)
  ret float %r
}

; CHECK-LABEL: @constant_may_flush(
; CHECK-NEXT: %a = fpext half %qh to float
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.000000e+00, float 0x3EB0000000000000)
define float @constant_may_flush(half nofpclass(snan) %qh) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %a = fpext half %qh to float
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.0, float 0x3EB0000000000000)
  ret float %r
}

; CHECK-LABEL: @extension_used_again(
; CHECK-NEXT: %a = fpext half %qh to float
; CHECK-NEXT: %t = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.000000e+00, float 2.000000e+00)
; CHECK-NEXT: %r = fadd float %a, %t
define float @extension_used_again(half nofpclass(snan) %qh) {
  %a = fpext half %qh to float
  %t = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.0, float 2.0)
  %r = fadd float %a, %t
  ret float %r
}

; CHECK-LABEL: @bfloat(
; CHECK-NEXT: %a = fpext bfloat %b to float
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.000000e+00, float 2.000000e+00)
define float @bfloat(bfloat %b) "amdgpu-ieee"="false" {
  %a = fpext bfloat %b to float
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @no_half_median(
; CHECK-NEXT: %a = fpext half %qh to float
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.000000e+00, float 2.000000e+00)
define float @no_half_median(half nofpclass(snan) %qh) "target-cpu"="gfx803" {
  %a = fpext half %qh to float
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF8000000000000)
define float @strict(float %x, float %y) strictfp {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF8000000000000) strictfp
  ret float %r
}

; CHECK-LABEL: @flushed_as_half(
; CHECK-NEXT: %a = fpext half %qh to float
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.000000e+00, float 2.000000e+00)
define float @flushed_as_half(half nofpclass(snan) %qh) "denormal-fp-math"="preserve-sign,ieee" {
  %a = fpext half %qh to float
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float -1.0, float 2.0)
  ret float %r
}

; Whether -0 is ordered below +0 is unconfirmed. Only -0 before +0, above the third, is in doubt.

; CHECK-LABEL: @tied_zeros(
; CHECK-NEXT: @llvm.amdgcn.fmed3.f32(float -0.000000e+00, float 0.000000e+00,
define float @tied_zeros() "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float -0.0, float 0.0, float -1.0)
  ret float %r
}

; CHECK-LABEL: @tied_zeros_nsz(
; CHECK-NEXT: ret float -0.000000e+00
define float @tied_zeros_nsz() "amdgpu-ieee"="false" {
  %r = call nsz float @llvm.amdgcn.fmed3.f32(float -0.0, float 0.0, float -1.0)
  ret float %r
}

; CHECK-LABEL: @plus_zero_first(
; CHECK-NEXT: ret float -0.000000e+00
define float @plus_zero_first() "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float -0.0, float -1.0)
  ret float %r
}

; CHECK-LABEL: @zeros_below_the_third(
; CHECK-NEXT: ret float 0.000000e+00
define float @zeros_below_the_third() "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float -0.0, float 0.0, float 1.0)
  ret float %r
}

; CHECK-LABEL: @minus_infinity_below_zeros(
; CHECK-NEXT: @llvm.amdgcn.fmed3.f32(float %x, float %y,
define float @minus_infinity_below_zeros(float %x, float %y) "amdgpu-ieee"="false" {
  %r = call nnan float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0xFFF0000000000000)
  ret float %r
}

; CHECK-LABEL: @minus_infinity_without_minus_zero(
; CHECK-NEXT: @llvm.{{minnum|minimumnum}}.f32(float %x, float %y)
define float @minus_infinity_without_minus_zero(float nofpclass(nzero) %x, float %y) "amdgpu-ieee"="false" {
  %r = call nnan float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0xFFF0000000000000)
  ret float %r
}

; CHECK-LABEL: @zero_stays_before_a_zero(
; CHECK-NEXT: @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float %x, float %y)
define float @zero_stays_before_a_zero(float %x, float %y) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @zero_passes_under_nsz(
; CHECK-NEXT: @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0.000000e+00)
define float @zero_passes_under_nsz(float %x, float %y) "amdgpu-ieee"="false" {
  %r = call nsz float @llvm.amdgcn.fmed3.f32(float 0.0, float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @flushed_denormal_is_a_zero(
; CHECK-NEXT: @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float %x,
define float @flushed_denormal_is_a_zero(float nofpclass(zero) %x) "denormal-fp-math-f32"="preserve-sign" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float %x, float -1.0)
  ret float %r
}

; CHECK-LABEL: @kept_denormal_is_no_zero(
; CHECK-NEXT: @llvm.amdgcn.fmed3.f32(float %x, float 0.000000e+00,
define float @kept_denormal_is_no_zero(float nofpclass(zero) %x) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float %x, float -1.0)
  ret float %r
}
