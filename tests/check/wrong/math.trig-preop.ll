; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @passes_nan_on: a wrong value in the result

;--- before.ll
define double @passes_nan_on() {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 0x7FF8000000000000, i32 0)
  ret double %r
}

;--- after.ll
define double @passes_nan_on() {
  ret double 0x7FF8000000000000
}
