; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %v, i32 inreg %n) {
  %lane = and i32 %n, 31
  %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 %lane)
  ret i32 %r
}
