; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 inreg %n) {
  %twice = shl i32 %n, 1
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %twice)
  ret i32 %r
}
