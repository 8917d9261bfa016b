target triple = "amdgcn-amd-amdhsa"

define i1 @example() "target-cpu"="gfx1030" {
  %r = call i1 @llvm.amdgcn.is.shared(ptr null)
  ret i1 %r
}
