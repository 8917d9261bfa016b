target triple = "amdgcn-amd-amdhsa"

define float @example() "target-cpu"="gfx1030" {
  %r = call float @llvm.amdgcn.frexp.mant.f32(float 12.0)
  ret float %r
}
