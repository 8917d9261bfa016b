target triple = "amdgcn-amd-amdhsa"

define bfloat @example(i8 %x) "target-cpu"="gfx942" {
  %f = sitofp i8 %x to float
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}
