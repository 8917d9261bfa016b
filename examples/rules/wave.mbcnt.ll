; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f() {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %r = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  ret i32 %r
}
