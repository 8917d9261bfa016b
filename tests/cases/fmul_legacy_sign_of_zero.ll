; RUN: %python %tools/run_case.py %s
; why: Legacy multiply gives +0 for a zero input where fmul by a negative constant gives -0.
; want: fmul\.legacy
; deny: = fmul 
target triple = "amdgcn-amd-amdhsa"

define float @f(float %x) #0 {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float -3.0)
  ret float %r
}

attributes #0 = { "target-cpu"="gfx1030" }
