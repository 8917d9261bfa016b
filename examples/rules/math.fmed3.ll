target triple = "amdgcn-amd-amdhsa"

define float @example(float %x) "amdgpu-ieee"="false" "target-cpu"="gfx1030" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float 1.0, float %x)
  ret float %r
}
