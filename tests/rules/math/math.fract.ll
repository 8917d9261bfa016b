; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @positive(
; CHECK-NEXT: ret float 2.500000e-01
define float @positive() {
  %r = call float @llvm.amdgcn.fract.f32(float 2.25)
  ret float %r
}

; CHECK-LABEL: @negative(
; CHECK-NEXT: ret double 7.500000e-01
define double @negative() {
  %r = call double @llvm.amdgcn.fract.f64(double -1.25)
  ret double %r
}

; CHECK-LABEL: @whole(
; CHECK-NEXT: ret half 0xH0000
define half @whole() {
  %r = call half @llvm.amdgcn.fract.f16(half -3.0)
  ret half %r
}

; CHECK-LABEL: @stays_below_one(
; CHECK-NEXT: ret float 0x3FEFFFFFE0000000
define float @stays_below_one() {
  %r = call float @llvm.amdgcn.fract.f32(float 0xB6A0000000000000)
  ret float %r
}

; CHECK-LABEL: @infinity(
; CHECK-NEXT: ret float 0x7FF8000000000000
define float @infinity() {
  %r = call float @llvm.amdgcn.fract.f32(float 0x7FF0000000000000)
  ret float %r
}

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret float poison
define float @poison() {
  %r = call float @llvm.amdgcn.fract.f32(float poison)
  ret float %r
}

; CHECK-LABEL: @may_flush(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fract.f32(float 0xB6A0000000000000)
define float @may_flush() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call float @llvm.amdgcn.fract.f32(float 0xB6A0000000000000)
  ret float %r
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fract.f32(float 2.250000e+00)
define float @strict() strictfp {
  %r = call float @llvm.amdgcn.fract.f32(float 2.25) strictfp
  ret float %r
}

; CHECK-LABEL: @variable(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fract.f32(float %x)
define float @variable(float %x) {
  %r = call float @llvm.amdgcn.fract.f32(float %x)
  ret float %r
}
