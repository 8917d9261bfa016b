; RUN: %differs -mcpu=gfx942 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @any_accumulator: a wrong value in the result

;--- before.ll
define i32 @any_accumulator(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 %c, i1 false)
  ret i32 %r
}

;--- after.ll
define i32 @any_accumulator(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 %c, i1 true)
  ret i32 %r
}
