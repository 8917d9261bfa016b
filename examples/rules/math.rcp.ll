target triple = "amdgcn-amd-amdhsa"

define float @example() "target-cpu"="gfx1030" {
  %r = call float @llvm.amdgcn.rcp.f32(float 4.0)
  ret float %r
}
