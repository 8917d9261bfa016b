; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f() {
  %r = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %r
}
