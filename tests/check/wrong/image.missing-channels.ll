; RUN: %differs -mcpu=gfx1030 --image-format=rg32float -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @present: a wrong value in the result
; DIFFERS @alpha_is_one: a wrong value in the result

;--- before.ll
define amdgpu_ps float @present(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 2, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

define amdgpu_ps float @alpha_is_one(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 8, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

;--- after.ll
define amdgpu_ps float @present(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 2, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret float 0.0
}

define amdgpu_ps float @alpha_is_one(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 8, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret float 0.0
}
