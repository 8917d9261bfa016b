; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @example(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, half %h) {
  %slope = fpext half %h to float
  %v = call <4 x float> @llvm.amdgcn.image.sample.d.1d(i32 15, float %slope, float 1.0, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret <4 x float> %v
}
