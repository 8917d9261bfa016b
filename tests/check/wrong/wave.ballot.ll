; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s
; DIFFERS @true: a wrong value in the result

;--- before.ll
; Not every lane need be active.
define i64 @true() {
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  ret i64 %r
}

;--- after.ll
define i64 @true() {
  ret i64 -1
}
