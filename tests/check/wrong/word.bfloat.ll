; RUN: %differs -mcpu=gfx942 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @nine_digits_cut_off: a wrong value in the result
; DIFFERS @any_nan: a wrong value in the result
; DIFFERS @nan_from_halves: a wrong value in the result

;--- before.ll
define bfloat @nine_digits_cut_off(i32 %x) {
  %n = lshr i32 %x, 23
  %r = uitofp i32 %n to bfloat
  ret bfloat %r
}

define bfloat @any_nan(float %f) {
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

define bfloat @nan_from_halves(half %a, half %b) {
  %x = fpext half %a to float
  %y = fpext half %b to float
  %f = fmul float %x, %y
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

;--- after.ll
define bfloat @nine_digits_cut_off(i32 %x) {
  %n = lshr i32 %x, 23
  %f = uitofp i32 %n to float
  %bits = bitcast float %f to i32
  %top = lshr i32 %bits, 16
  %half = trunc i32 %top to i16
  %r = bitcast i16 %half to bfloat
  ret bfloat %r
}

define bfloat @any_nan(float %f) {
  %raw = bitcast float %f to i32
  %high = lshr i32 %raw, 16
  %odd = and i32 %high, 1
  %even = add i32 %raw, %odd
  %bits = add i32 %even, 32767
  %top = lshr i32 %bits, 16
  %half = trunc i32 %top to i16
  %r = bitcast i16 %half to bfloat
  ret bfloat %r
}

define bfloat @nan_from_halves(half %a, half %b) {
  %x = fpext half %a to float
  %y = fpext half %b to float
  %f = fmul float %x, %y
  %raw = bitcast float %f to i32
  %high = lshr i32 %raw, 16
  %odd = and i32 %high, 1
  %even = add i32 %raw, %odd
  %bits = add i32 %even, 32767
  %top = lshr i32 %bits, 16
  %half = trunc i32 %top to i16
  %r = bitcast i16 %half to bfloat
  ret bfloat %r
}
