; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @null_is_shared: a wrong value in the result

;--- before.ll
define i1 @null_is_shared() {
  %r = call i1 @llvm.amdgcn.is.shared(ptr null)
  ret i1 %r
}

;--- after.ll
define i1 @null_is_shared() {
  ret i1 true
}
