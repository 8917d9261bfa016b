; flags: -mcpu=gfx1100 --image-format=r32float
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @example(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %v = call <4 x float> @llvm.amdgcn.image.load.2d(i32 15, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  ret <4 x float> %v
}
