; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @example(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %w) {
  %v = call <4 x float> @llvm.amdgcn.image.sample.o.2d(i32 15, i32 0, float %u, float %w, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret <4 x float> %v
}
