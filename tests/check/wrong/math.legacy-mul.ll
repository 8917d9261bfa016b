; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s

;--- before.ll
define float @sign_of_zero(float %x) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float 3.0)
  ret float %r
}

define float @drops_the_addition(float %x, float %y) {
  %r = call float @llvm.amdgcn.fma.legacy(float 0.0, float %x, float %y)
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
