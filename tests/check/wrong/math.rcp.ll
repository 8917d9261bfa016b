; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @keeps_denormal_result: a wrong value in the result
; DIFFERS @loses_sign: a wrong value in the result

;--- before.ll
define float @keeps_denormal_result() {
  %r = call float @llvm.amdgcn.rcp.f32(float 0x47E0000000000000)
  ret float %r
}

define float @loses_sign() {
  %r = call float @llvm.amdgcn.rcp.f32(float -0.0)
  ret float %r
}

;--- after.ll
define float @keeps_denormal_result() {
  ret float 0x3800000000000000
}

define float @loses_sign() {
  ret float 0x7FF0000000000000
}
