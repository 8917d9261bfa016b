; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @power_of_two(
; CHECK-NEXT: ret float -2.500000e-01
define float @power_of_two() {
  %r = call float @llvm.amdgcn.rcp.f32(float -4.0)
  ret float %r
}

; CHECK-LABEL: @zero(
; CHECK-NEXT: ret float 0xFFF0000000000000
define float @zero() {
  %r = call float @llvm.amdgcn.rcp.f32(float -0.0)
  ret float %r
}

; CHECK-LABEL: @infinity(
; CHECK-NEXT: ret double -0.000000e+00
define double @infinity() {
  %r = call double @llvm.amdgcn.rcp.f64(double 0xFFF0000000000000)
  ret double %r
}

; CHECK-LABEL: @nan_is_quieted(
; CHECK-NEXT: ret float 0x7FFC000000000000
define float @nan_is_quieted() {
  %r = call float @llvm.amdgcn.rcp.f32(float 0x7FF4000000000000)
  ret float %r
}

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret float poison
define float @poison() {
  %r = call float @llvm.amdgcn.rcp.f32(float poison)
  ret float %r
}

; CHECK-LABEL: @undef(
; CHECK-NEXT: ret half 0xH7E00
define half @undef() {
  %r = call half @llvm.amdgcn.rcp.f16(half undef)
  ret half %r
}

; CHECK-LABEL: @behind_cast(
; CHECK-NEXT: ret float 5.000000e-01
define float @behind_cast() {
  %a = bitcast i32 1073741824 to float
  %r = call float @llvm.amdgcn.rcp.f32(float %a)
  ret float %r
}

; CHECK-LABEL: @float_flushes_input(
; CHECK-NEXT: ret float 0xFFF0000000000000
define float @float_flushes_input() {
  %r = call float @llvm.amdgcn.rcp.f32(float 0xB6A0000000000000)
  ret float %r
}

; CHECK-LABEL: @float_flushes_result(
; CHECK-NEXT: ret float 0.000000e+00
define float @float_flushes_result() {
  %r = call float @llvm.amdgcn.rcp.f32(float 0x47E8000000000000)
  ret float %r
}

; CHECK-LABEL: @smallest_normal_result(
; CHECK-NEXT: ret float 0x3810000000000000
define float @smallest_normal_result() {
  %r = call float @llvm.amdgcn.rcp.f32(float 0x47D0000000000000)
  ret float %r
}

; CHECK-LABEL: @half_keeps_input(
; CHECK-NEXT: ret half 0xH7800
define half @half_keeps_input() {
  %r = call half @llvm.amdgcn.rcp.f16(half 0xH0200)
  ret half %r
}

; CHECK-LABEL: @half_keeps_result(
; CHECK-NEXT: ret half 0xH0200
define half @half_keeps_result() {
  %r = call half @llvm.amdgcn.rcp.f16(half 0xH7800)
  ret half %r
}

; CHECK-LABEL: @half_may_flush_input(
; CHECK-NEXT: %r = call half @llvm.amdgcn.rcp.f16(half 0xH0200)
define half @half_may_flush_input() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = call half @llvm.amdgcn.rcp.f16(half 0xH0200)
  ret half %r
}

; CHECK-LABEL: @half_may_flush_result(
; CHECK-NEXT: %r = call half @llvm.amdgcn.rcp.f16(half 0xH7800)
define half @half_may_flush_result() "denormal-fp-math"="dynamic,dynamic" {
  %r = call half @llvm.amdgcn.rcp.f16(half 0xH7800)
  ret half %r
}

; CHECK-LABEL: @approximate(
; CHECK-NEXT: %r = call float @llvm.amdgcn.rcp.f32(float 3.000000e+00)
define float @approximate() {
  %r = call float @llvm.amdgcn.rcp.f32(float 3.0)
  ret float %r
}

; CHECK-LABEL: @near_smallest_normal(
; CHECK-NEXT: %r = call float @llvm.amdgcn.rcp.f32(float 0x47D0000020000000)
define float @near_smallest_normal() {
  %r = call float @llvm.amdgcn.rcp.f32(float 0x47D0000020000000)
  ret float %r
}

; CHECK-LABEL: @variable(
; CHECK-NEXT: %r = call float @llvm.amdgcn.rcp.f32(float %x)
define float @variable(float %x) {
  %r = call float @llvm.amdgcn.rcp.f32(float %x)
  ret float %r
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: %r = call float @llvm.amdgcn.rcp.f32(float 0.000000e+00)
define float @strict() strictfp {
  %r = call float @llvm.amdgcn.rcp.f32(float 0.0) strictfp
  ret float %r
}
