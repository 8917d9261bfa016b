; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @tie_goes_to_x: a wrong value in the result

;--- before.ll
define float @tie_goes_to_x() {
  %r = call float @llvm.amdgcn.cubeid(float 1.0, float 1.0, float 1.0)
  ret float %r
}

;--- after.ll
define float @tie_goes_to_x() {
  ret float 0.0
}
