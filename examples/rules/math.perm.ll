target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %i) "target-cpu"="gfx1030" {
  %r = call i32 @llvm.amdgcn.perm(i32 u0x11223344, i32 %i, i32 u0x0C0C0405)
  ret i32 %r
}
