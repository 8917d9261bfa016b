; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @float_keeps_denormals: a wrong value in the result

;--- before.ll
define float @float_keeps_denormals(float %x) {
  %r = call float @llvm.amdgcn.sqrt.f32(float %x)
  ret float %r
}

;--- after.ll
define float @float_keeps_denormals(float %x) {
  %r = call float @llvm.sqrt.f32(float %x)
  ret float %r
}
