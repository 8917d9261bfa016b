; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @log_infinity(
; CHECK-NEXT: ret float 0x7FF0000000000000
define float @log_infinity() {
  %r = call float @llvm.amdgcn.log.f32(float 0x7FF0000000000000)
  ret float %r
}

; CHECK-LABEL: @log_minus_infinity(
; CHECK-NEXT: ret float 0x7FF8000000000000
define float @log_minus_infinity() {
  %r = call float @llvm.amdgcn.log.f32(float 0xFFF0000000000000)
  ret float %r
}

; CHECK-LABEL: @log_nan(
; CHECK-NEXT: ret float 0x7FFC000000000000
define float @log_nan() {
  %r = call float @llvm.amdgcn.log.f32(float 0x7FF4000000000000)
  ret float %r
}

; CHECK-LABEL: @log_zero(
; CHECK-NEXT: ret half 0xHFC00
define half @log_zero() {
  %r = call half @llvm.amdgcn.log.f16(half 0xH8000)
  ret half %r
}

; CHECK-LABEL: @log_denormal(
; CHECK-NEXT: ret float 0xFFF0000000000000
define float @log_denormal() {
  %r = call float @llvm.amdgcn.log.f32(float 0xB6A0000000000000)
  ret float %r
}

; CHECK-LABEL: @log_negative(
; CHECK-NEXT: ret float 0x7FF8000000000000
define float @log_negative() {
  %r = call float @llvm.amdgcn.log.f32(float -2.0)
  ret float %r
}

; CHECK-LABEL: @log_negative_half_denormal(
; CHECK-NEXT: ret half 0xH7E00
define half @log_negative_half_denormal() {
  %r = call half @llvm.amdgcn.log.f16(half 0xH8001)
  ret half %r
}

; CHECK-LABEL: @log_poison(
; CHECK-NEXT: ret float poison
define float @log_poison() {
  %r = call float @llvm.amdgcn.log.f32(float poison)
  ret float %r
}

; CHECK-LABEL: @exp2_infinity(
; CHECK-NEXT: ret half 0xH7C00
define half @exp2_infinity() {
  %r = call half @llvm.amdgcn.exp2.f16(half 0xH7C00)
  ret half %r
}

; CHECK-LABEL: @exp2_minus_infinity(
; CHECK-NEXT: ret float 0.000000e+00
define float @exp2_minus_infinity() {
  %r = call float @llvm.amdgcn.exp2.f32(float 0xFFF0000000000000)
  ret float %r
}

; CHECK-LABEL: @exp2_nan(
; CHECK-NEXT: ret half 0xH7F00
define half @exp2_nan() {
  %r = call half @llvm.amdgcn.exp2.f16(half 0xH7D00)
  ret half %r
}

; CHECK-LABEL: @exp2_zero(
; CHECK-NEXT: ret float 1.000000e+00
define float @exp2_zero() {
  %r = call float @llvm.amdgcn.exp2.f32(float -0.0)
  ret float %r
}

; CHECK-LABEL: @exp2_denormal(
; CHECK-NEXT: ret float 1.000000e+00
define float @exp2_denormal() {
  %r = call float @llvm.amdgcn.exp2.f32(float 0x36A0000000000000)
  ret float %r
}

; CHECK-LABEL: @exp2_undef(
; CHECK-NEXT: ret float 0x7FF8000000000000
define float @exp2_undef() {
  %r = call float @llvm.amdgcn.exp2.f32(float undef)
  ret float %r
}

; CHECK-LABEL: @strict_raises_nothing(
; CHECK-NEXT: ret float 0.000000e+00
define float @strict_raises_nothing() strictfp {
  %r = call float @llvm.amdgcn.exp2.f32(float 0xFFF0000000000000) strictfp
  ret float %r
}

; CHECK-LABEL: @strict_raises(
; CHECK-NEXT: %r = call float @llvm.amdgcn.log.f32(float 0xFFF0000000000000)
define float @strict_raises() strictfp {
  %r = call float @llvm.amdgcn.log.f32(float 0xFFF0000000000000) strictfp
  ret float %r
}

; CHECK-LABEL: @log_half_denormal(
; CHECK-NEXT: %r = call half @llvm.amdgcn.log.f16(half 0xH0001)
define half @log_half_denormal() {
  %r = call half @llvm.amdgcn.log.f16(half 0xH0001)
  ret half %r
}

; CHECK-LABEL: @log_half_may_flush(
; CHECK-NEXT: %r = call half @llvm.amdgcn.log.f16(half 0xH8001)
define half @log_half_may_flush() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = call half @llvm.amdgcn.log.f16(half 0xH8001)
  ret half %r
}

; CHECK-LABEL: @log_normal(
; CHECK-NEXT: %r = call float @llvm.amdgcn.log.f32(float 3.000000e+00)
define float @log_normal() {
  %r = call float @llvm.amdgcn.log.f32(float 3.0)
  ret float %r
}

; CHECK-LABEL: @exp2_normal(
; CHECK-NEXT: %r = call float @llvm.amdgcn.exp2.f32(float -5.000000e-01)
define float @exp2_normal() {
  %r = call float @llvm.amdgcn.exp2.f32(float -0.5)
  ret float %r
}

; CHECK-LABEL: @variable(
; CHECK-NEXT: %r = call float @llvm.amdgcn.exp2.f32(float %x)
define float @variable(float %x) {
  %r = call float @llvm.amdgcn.exp2.f32(float %x)
  ret float %r
}
