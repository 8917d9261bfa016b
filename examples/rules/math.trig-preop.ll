target triple = "amdgcn-amd-amdhsa"

define double @example(double %d) "target-cpu"="gfx1030" {
  %a = fneg double %d
  %r = call double @llvm.amdgcn.trig.preop.f64(double %a, i32 1)
  ret double %r
}
