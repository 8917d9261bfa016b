; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %u, i32 0)
  ret i32 %r
}
