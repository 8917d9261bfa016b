; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i1 %c, i1 inreg %uniform) {
entry:
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  br i1 %uniform, label %then, label %else
then:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = xor i32 %b, -1
  ret i32 %r
else:
  ret i32 %a
}
