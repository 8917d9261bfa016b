; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %v, i32 %old) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %v, i32 273, i32 15, i32 15, i1 true)
  ret i32 %r
}
