; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @largest(
; CHECK-NEXT: ret float 4.375000e-01
define float @largest() {
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 7)
  ret float %r
}

; CHECK-LABEL: @smallest(
; CHECK-NEXT: ret float -5.000000e-01
define float @smallest() {
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 8)
  ret float %r
}

; CHECK-LABEL: @high_bits(
; CHECK-NEXT: ret float -6.250000e-02
define float @high_bits() {
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 -1)
  ret float %r
}

; CHECK-LABEL: @zero(
; CHECK-NEXT: ret float 0.000000e+00
define float @zero() {
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 16)
  ret float %r
}

; CHECK-LABEL: @known_bits(
; CHECK-NEXT: ret float -6.250000e-02
define float @known_bits(i32 %i) {
  %a = or i32 %i, 15
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 %a)
  ret float %r
}

; CHECK-LABEL: @undef(
; CHECK-NEXT: ret float 0.000000e+00
define float @undef() {
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 undef)
  ret float %r
}

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret float poison
define float @poison() {
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 poison)
  ret float %r
}

; CHECK-LABEL: @one_bit_unknown(
; CHECK-NEXT: %a = or i32 %i, 7
; CHECK-NEXT: %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 %a)
define float @one_bit_unknown(i32 %i) {
  %a = or i32 %i, 7
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 %a)
  ret float %r
}
