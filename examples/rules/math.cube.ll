target triple = "amdgcn-amd-amdhsa"

define float @example() "target-cpu"="gfx1030" {
  %r = call float @llvm.amdgcn.cubeid(float 0.5, float -3.0, float 1.0)
  ret float %r
}
