; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f(float %x, float %y) {
  %unequal = fcmp one float %x, %y
  %lanes = call i32 @llvm.amdgcn.ballot.i32(i1 %unequal)
  ret i32 %lanes
}
