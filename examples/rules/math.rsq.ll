target triple = "amdgcn-amd-amdhsa"

define float @example(float %x) "target-cpu"="gfx1030" {
  %s = call contract float @llvm.amdgcn.sqrt.f32(float %x)
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}
