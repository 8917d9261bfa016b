; flags: -mcpu=gfx1100 --assume=active-sources
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %v, i32 inreg %lane) {
  %address = shl i32 %lane, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}
