; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @sign_of_zero: a wrong value in the result
; DIFFERS @drops_the_addition: a wrong value in the result
; DIFFERS @adds_plus_zero: a wrong value in the result
; DIFFERS @fuses_plus_zero: a wrong value in the result

;--- before.ll
define float @sign_of_zero(float %x) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float 3.0)
  ret float %r
}

define float @drops_the_addition(float %x, float %y) {
  %r = call float @llvm.amdgcn.fma.legacy(float 0.0, float %x, float %y)
  ret float %r
}

define float @adds_plus_zero(float %x, float %y) {
  %r = call float @llvm.amdgcn.fma.legacy(float 0.0, float %x, float %y)
  ret float %r
}

define float @fuses_plus_zero(float nofpclass(nzero) %x) {
  %r = call float @llvm.amdgcn.fma.legacy(float %x, float 3.0, float -0.0)
  ret float %r
}

;--- after.ll
define float @sign_of_zero(float %x) {
  %r = fmul float %x, 3.0
  ret float %r
}

define float @drops_the_addition(float %x, float %y) {
  ret float %y
}

define float @adds_plus_zero(float %x, float %y) {
  %r = fadd float %y, 0.0
  ret float %r
}

define float @fuses_plus_zero(float nofpclass(nzero) %x) {
  %r = call float @llvm.fma.f32(float %x, float 3.0, float -0.0)
  ret float %r
}
