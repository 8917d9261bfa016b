; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @mantissa(
; CHECK-NEXT: ret float -7.500000e-01
define float @mantissa() {
  %r = call float @llvm.amdgcn.frexp.mant.f32(float -12.0)
  ret float %r
}

; CHECK-LABEL: @exponent(
; CHECK-NEXT: ret i32 4
define i32 @exponent() {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32.f64(double 12.0)
  ret i32 %r
}

; CHECK-LABEL: @half_exponent(
; CHECK-NEXT: ret i16 -23
define i16 @half_exponent() {
  %r = call i16 @llvm.amdgcn.frexp.exp.i16.f16(half 0xH0001)
  ret i16 %r
}

; CHECK-LABEL: @denormal_mantissa(
; CHECK-NEXT: ret float 5.000000e-01
define float @denormal_mantissa() {
  %r = call float @llvm.amdgcn.frexp.mant.f32(float 0x36A0000000000000)
  ret float %r
}

; CHECK-LABEL: @zero_mantissa(
; CHECK-NEXT: ret double -0.000000e+00
define double @zero_mantissa() {
  %r = call double @llvm.amdgcn.frexp.mant.f64(double -0.0)
  ret double %r
}

; CHECK-LABEL: @infinite_mantissa(
; CHECK-NEXT: ret float 0xFFF0000000000000
define float @infinite_mantissa() {
  %r = call float @llvm.amdgcn.frexp.mant.f32(float 0xFFF0000000000000)
  ret float %r
}

; CHECK-LABEL: @infinite_exponent(
; CHECK-NEXT: ret i32 0
define i32 @infinite_exponent() {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float 0x7FF0000000000000)
  ret i32 %r
}

; CHECK-LABEL: @nan_exponent(
; CHECK-NEXT: ret i32 0
define i32 @nan_exponent() {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float 0x7FF8000000000000)
  ret i32 %r
}

; CHECK-LABEL: @undef_mantissa(
; CHECK-NEXT: ret float 0x7FF8000000000000
define float @undef_mantissa() {
  %r = call float @llvm.amdgcn.frexp.mant.f32(float undef)
  ret float %r
}

; CHECK-LABEL: @undef_exponent(
; CHECK-NEXT: ret i32 0
define i32 @undef_exponent() {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float undef)
  ret i32 %r
}

; CHECK-LABEL: @poison_exponent(
; CHECK-NEXT: ret i32 poison
define i32 @poison_exponent() {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float poison)
  ret i32 %r
}

; CHECK-LABEL: @strict_exact(
; CHECK-NEXT: ret float 5.000000e-01
define float @strict_exact() strictfp {
  %r = call float @llvm.amdgcn.frexp.mant.f32(float 1.0) strictfp
  ret float %r
}

; CHECK-LABEL: @strict_signalling(
; CHECK-NEXT: %r = call float @llvm.amdgcn.frexp.mant.f32(float 0x7FF4000000000000)
define float @strict_signalling() strictfp {
  %r = call float @llvm.amdgcn.frexp.mant.f32(float 0x7FF4000000000000) strictfp
  ret float %r
}

; CHECK-LABEL: @may_flush(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float 0x36A0000000000000)
define i32 @may_flush() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float 0x36A0000000000000)
  ret i32 %r
}

; CHECK-LABEL: @variable(
; CHECK-NEXT: %r = call float @llvm.amdgcn.frexp.mant.f32(float %x)
define float @variable(float %x) {
  %r = call float @llvm.amdgcn.frexp.mant.f32(float %x)
  ret float %r
}
