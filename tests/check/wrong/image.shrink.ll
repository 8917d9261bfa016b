; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @element_taken_for_channel: a wrong value in the result

;--- before.ll
define amdgpu_ps float @element_taken_for_channel(<8 x i32> inreg %img, i32 %x) {
  %p = call <2 x float> @llvm.amdgcn.image.load.1d(i32 10, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %v = extractelement <2 x float> %p, i32 1
  ret float %v
}

;--- after.ll
define amdgpu_ps float @element_taken_for_channel(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 2, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}
