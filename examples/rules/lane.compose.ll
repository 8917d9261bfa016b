; flags: -mcpu=gfx1100 --assume=full-waves
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %x) {
  %r.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 276, i32 15, i32 10, i1 false)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %r.half, i32 %x, i32 260, i32 15, i32 5, i1 false)
  ret i32 %r
}
