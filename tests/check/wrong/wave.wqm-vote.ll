; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @divergent: a wrong value in the result

;--- before.ll
; Another lane of the quad may say yes.
define i1 @divergent(i1 %c) {
  %r = call i1 @llvm.amdgcn.wqm.vote(i1 %c)
  ret i1 %r
}

;--- after.ll
define i1 @divergent(i1 %c) {
  ret i1 %c
}
