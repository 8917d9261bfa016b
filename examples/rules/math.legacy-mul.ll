target triple = "amdgcn-amd-amdhsa"

define float @example(float %x) "target-cpu"="gfx1030" {
  %r = call nsz float @llvm.amdgcn.fmul.legacy(float %x, float 3.0)
  ret float %r
}
