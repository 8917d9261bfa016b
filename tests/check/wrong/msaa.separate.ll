; RUN: %differs -mcpu=gfx1150 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @merged_instead: a wrong value in the result

;--- before.ll
define amdgpu_ps float @merged_instead(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %v = fsub float %p, %q
  ret float %v
}

;--- after.ll
define amdgpu_ps float @merged_instead(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %all = call <4 x float> @llvm.amdgcn.image.msaa.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <4 x float> %all, i32 0
  %q = extractelement <4 x float> %all, i32 1
  %v = fsub float %p, %q
  ret float %v
}
