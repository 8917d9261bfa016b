; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @exponent_field: a wrong value in the result

;--- before.ll
define i32 @exponent_field() {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float 12.0)
  ret i32 %r
}

;--- after.ll
define i32 @exponent_field() {
  ret i32 3
}
