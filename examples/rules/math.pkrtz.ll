target triple = "amdgcn-amd-amdhsa"

define <2 x half> @example(half %h) "target-cpu"="gfx1030" {
  %a = fpext half %h to float
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %a, float 1.0)
  ret <2 x half> %r
}
