target triple = "amdgcn-amd-amdhsa"

define i32 @example() "target-cpu"="gfx1100" {
  %r = call i32 @llvm.amdgcn.s.wqm.i32(i32 u0x102)
  ret i32 %r
}
