; RUN: %differs -mcpu=gfx942 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @sign_from_bit_15: a wrong value in the result

;--- before.ll
define half @sign_from_bit_15(i32 %x) {
  %n = lshr i32 %x, 16
  %r = sitofp i32 %n to half
  ret half %r
}

;--- after.ll
define half @sign_from_bit_15(i32 %x) {
  %n = lshr i32 %x, 16
  %low = trunc i32 %n to i16
  %r = sitofp i16 %low to half
  ret half %r
}
