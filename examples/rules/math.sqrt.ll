target triple = "amdgcn-amd-amdhsa"

define half @example(half %h) "target-cpu"="gfx1030" {
  %r = call half @llvm.amdgcn.sqrt.f16(half %h)
  ret half %r
}
