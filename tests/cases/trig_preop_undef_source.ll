; RUN: %python %tools/run_case.py %s
; why: trig.preop reads only its source's exponent, so an undef source may be chosen to suit the segment. LLVM folds it for any segment, but to NaN, which no input gives.
; deny: trig\.preop
target triple = "amdgcn-amd-amdhsa"

define double @f(i32 %n) #0 {
  %r = call double @llvm.amdgcn.trig.preop.f64(double undef, i32 %n)
  ret double %r
}

attributes #0 = { "target-cpu"="gfx1100" }
