; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @rounds_to_one: a wrong value in the result

;--- before.ll
define float @rounds_to_one() {
  %r = call float @llvm.amdgcn.fract.f32(float 0xBD70000000000000)
  ret float %r
}

;--- after.ll
define float @rounds_to_one() {
  ret float 1.0
}
