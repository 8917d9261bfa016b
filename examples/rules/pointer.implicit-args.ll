target triple = "amdgcn-amd-amdhsa"

define ptr addrspace(4) @example() "target-cpu"="gfx1030" {
  %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}
