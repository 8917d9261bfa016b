; RUN: %differs -mcpu=gfx942 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @scale_without_a_sign: a wrong value in the result

;--- before.ll
define i32 @scale_without_a_sign(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 false)
  %s = lshr i32 %c, 8
  %r = mul i32 %d, %s
  ret i32 %r
}

;--- after.ll
define i32 @scale_without_a_sign(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 false)
  %s = lshr i32 %c, 8
  %r = call i32 @llvm.amdgcn.mul.i24.i32(i32 %d, i32 %s)
  ret i32 %r
}
