; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @nine_bits: a wrong value in the result

;--- before.ll
define i32 @nine_bits(i32 %x) {
  %s = lshr i32 %x, 8
  %b = and i32 %s, 511
  %r = mul i32 %b, 16843009
  ret i32 %r
}

;--- after.ll
define i32 @nine_bits(i32 %x) {
  %r = call i32 @llvm.amdgcn.perm(i32 %x, i32 %x, i32 16843009)
  ret i32 %r
}
