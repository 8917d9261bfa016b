; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @nine_bits: a wrong value in the result

;--- before.ll
define i1 @nine_bits(float %x) {
  %r = call i1 @llvm.amdgcn.class.f32(float %x, i32 516)
  ret i1 %r
}

;--- after.ll
define i1 @nine_bits(float %x) {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 4)
  ret i1 %r
}
