target triple = "amdgcn-amd-amdhsa"

define void @example(i32 %i) "target-cpu"="gfx1030" {
  call void @llvm.amdgcn.s.sendmsg(i32 4, i32 %i)
  ret void
}
