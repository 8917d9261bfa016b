; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @one_guard: a wrong value in the result
; DIFFERS @crossed_minus_zero: a wrong value in the result
; DIFFERS @addend_of_minus_zero: a wrong value in the result

;--- before.ll
define float @one_guard(float %x, float %y) {
  %o = fcmp oeq float %x, 0.0
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

define float @crossed_minus_zero(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %left = select i1 %t, float 0.0, float %x
  %right = select i1 %s, float 0.0, float %y
  %r = fmul float %left, %right
  ret float %r
}

define float @addend_of_minus_zero(float nofpclass(nzero) %a, float nofpclass(nzero) %b) {
  %az = fcmp oeq float %a, 0.0
  %bz = fcmp oeq float %b, 0.0
  %l = select i1 %bz, float 0.0, float %a
  %m = select i1 %az, float 0.0, float %b
  %r = call float @llvm.fma.f32(float %l, float %m, float -0.0)
  ret float %r
}

;--- after.ll
define float @one_guard(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  ret float %r
}

define float @crossed_minus_zero(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  ret float %r
}

define float @addend_of_minus_zero(float nofpclass(nzero) %a, float nofpclass(nzero) %b) {
  %r = call float @llvm.amdgcn.fma.legacy(float %a, float %b, float -0.0)
  ret float %r
}
