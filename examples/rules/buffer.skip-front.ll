; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @example(<4 x i32> inreg %buf, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %x, i32 0, i32 0)
  %third = extractelement <4 x float> %v, i32 2
  ret float %third
}
