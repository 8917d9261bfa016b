; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @rounded: a wrong value in the result

;--- before.ll
define amdgpu_ps float @rounded(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %w) {
  %v = call float @llvm.amdgcn.image.sample.d.1d(i32 1, float %w, float 1.0, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

;--- after.ll
define amdgpu_ps float @rounded(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %w) {
  %g = fptrunc float %w to half
  %v = call float @llvm.amdgcn.image.sample.d.1d(i32 1, half %g, half 1.0, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}
