; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s
; DIFFERS @divergent: a wrong value in the result

;--- before.ll
; Another lane may say yes.
define i1 @divergent(i32 %x, i32 inreg %u) {
  %c = icmp slt i32 %x, 0
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %any = icmp ne i64 %r, 0
  ret i1 %any
}

;--- after.ll
define i1 @divergent(i32 %x, i32 inreg %u) {
  %c = icmp slt i32 %x, 0
  ret i1 %c
}
