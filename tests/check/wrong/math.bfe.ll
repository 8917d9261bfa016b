; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @full_width: a wrong value in the result
; DIFFERS @no_sign: a wrong value in the result

;--- before.ll
define i32 @full_width(i32 %i) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 0, i32 32)
  ret i32 %r
}

define i32 @no_sign(i32 %i) {
  %r = call i32 @llvm.amdgcn.sbfe.i32(i32 %i, i32 28, i32 4)
  ret i32 %r
}

;--- after.ll
define i32 @full_width(i32 %i) {
  ret i32 %i
}

define i32 @no_sign(i32 %i) {
  %r = lshr i32 %i, 28
  ret i32 %r
}
