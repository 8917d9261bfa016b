; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i64 @f(i1 %c) {
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  ret i64 %r
}
