; flags: -mcpu=gfx900
target triple = "amdgcn-amd-amdhsa"

define i1 @f(i32 inreg %u) {
  %c = icmp slt i32 %u, 0
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %any = icmp ne i64 %r, 0
  ret i1 %any
}
