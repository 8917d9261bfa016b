; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s

;--- before.ll
define amdgpu_ps float @format(<4 x i32> inreg %buf) {
  %p = call <2 x float> @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buf, i32 16, i32 0, i32 0)
  %v = extractelement <2 x float> %p, i32 1
  ret float %v
}

define amdgpu_ps float @swizzled(<4 x i32> inreg %buf) {
  %p = call <2 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 8)
  %v = extractelement <2 x float> %p, i32 1
  ret float %v
}

;--- after.ll
define amdgpu_ps float @format(<4 x i32> inreg %buf) {
  %v = call float @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buf, i32 20, i32 0, i32 0)
  ret float %v
}

define amdgpu_ps float @swizzled(<4 x i32> inreg %buf) {
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 20, i32 0, i32 8)
  ret float %v
}
