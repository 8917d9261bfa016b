; flags: -mcpu=gfx942
target triple = "amdgcn-amd-amdhsa"

define i32 @difference(i32 %x) {
  %other = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = sub i32 %x, %other
  ret i32 %r
}
