; REQUIRES: llvm-22
; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @unsigned: a wrong value in the result

;--- before.ll
define float @unsigned() {
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 8)
  ret float %r
}

;--- after.ll
define float @unsigned() {
  ret float 0.5
}
