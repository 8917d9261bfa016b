target triple = "amdgcn-amd-amdhsa"

define void @example() "target-cpu"="gfx1030" {
  call void @llvm.amdgcn.kill(i1 true)
  ret void
}
