target triple = "amdgcn-amd-amdhsa"

define float @example() "target-cpu"="gfx1030" {
  %r = call float @llvm.amdgcn.exp2.f32(float 0.0)
  ret float %r
}
