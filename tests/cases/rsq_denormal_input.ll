; RUN: %python %tools/run_case.py %s
; why: With denormals enabled llvm.sqrt handles a denormal x, while the bare rsq instruction flushes it and returns infinity.
; want: @llvm\.sqrt|= select 
target triple = "amdgcn-amd-amdhsa"

define float @f(float %x) #0 {
  %s = call contract float @llvm.sqrt.f32(float %x), !fpmath !{float 2.0}
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

attributes #0 = { "target-cpu"="gfx1030" "denormal-fp-math-f32"="ieee,ieee" }
