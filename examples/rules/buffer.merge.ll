; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @example(<4 x i32> inreg %buf) {
  %first = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 0)
  %second = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 20, i32 0, i32 0)
  %sum = fadd float %first, %second
  ret float %sum
}
