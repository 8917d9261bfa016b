; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @negative: a wrong value in the result

;--- before.ll
define amdgpu_ps float @negative(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call float @llvm.amdgcn.image.sample.b.1d(i32 1, float -1.0, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

;--- after.ll
define amdgpu_ps float @negative(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}
