; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define amdgpu_cs float @f(<4 x i32> inreg %buffer, float inreg %place) {
  %offset = fptoui float %place to i32
  %r = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 0, i32 %offset, i32 0)
  ret float %r
}
