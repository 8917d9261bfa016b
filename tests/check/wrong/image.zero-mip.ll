; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @level_one: a wrong value in the result

;--- before.ll
define amdgpu_ps float @level_one(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.mip.1d(i32 1, i32 %x, i32 1, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

;--- after.ll
define amdgpu_ps float @level_one(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}
