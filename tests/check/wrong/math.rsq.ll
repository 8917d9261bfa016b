; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @flushes_input: a wrong value in the result

;--- before.ll
define float @flushes_input(float %x) {
  %s = call contract float @llvm.sqrt.f32(float %x), !fpmath !{float 1.0}
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

;--- after.ll
define float @flushes_input(float %x) {
  %r = call contract float @llvm.amdgcn.rsq.f32(float %x)
  ret float %r
}
