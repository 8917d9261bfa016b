; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define void @f() {
entry:
  br label %loop
loop:
  %left = phi i32 [ 1, %entry ], [ 0, %loop ]
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 %left)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %loop, label %done
done:
  ret void
}
