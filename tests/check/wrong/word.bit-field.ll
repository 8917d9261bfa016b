; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @copies_of_the_sign: a wrong value in the result

;--- before.ll
define i32 @copies_of_the_sign(i32 %x) {
  %s = ashr i32 %x, 30
  %o = or i32 %s, -16
  %r = add i32 %o, 8
  ret i32 %r
}

;--- after.ll
define i32 @copies_of_the_sign(i32 %x) {
  %s = lshr i32 %x, 30
  %r = add i32 %s, -8
  ret i32 %r
}
