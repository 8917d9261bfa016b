; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @spreads_upward_only: a wrong value in the result
; DIFFERS @keeps_the_position: a wrong value in the result
; DIFFERS @repeats_the_word: a wrong value in the result

;--- before.ll
define i32 @spreads_upward_only() {
  %r = call i32 @llvm.amdgcn.s.wqm.i32(i32 2)
  ret i32 %r
}

define i32 @keeps_the_position() {
  %r = call i32 @llvm.amdgcn.s.quadmask.i32(i32 16)
  ret i32 %r
}

define i64 @repeats_the_word() {
  %r = call i64 @llvm.amdgcn.s.bitreplicate(i32 1)
  ret i64 %r
}

;--- after.ll
define i32 @spreads_upward_only() {
  ret i32 14
}

define i32 @keeps_the_position() {
  ret i32 16
}

define i64 @repeats_the_word() {
  ret i64 4294967297
}
