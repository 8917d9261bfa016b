; RUN: %differs -mcpu=gfx942 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @clamps_the_sum: a wrong value in the result

;--- before.ll
define i32 @clamps_the_sum(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 true)
  %r = add i32 %d, %c
  ret i32 %r
}

;--- after.ll
define i32 @clamps_the_sum(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 %c, i1 true)
  ret i32 %r
}
