; RUN: %python %tools/run_case.py %s
; why: With a zero factor V_FMA_DX9_ZERO_F32 returns its addend unchanged (RDNA3 and RDNA4 pseudocode), so -0 stays -0. LLVM says +0. Sources disagree, so the fold needs nsz or an addend that is not -0.
; flags: --strict
; deny: fadd
target triple = "amdgcn-amd-amdpal"

define float @f(float %x, float %z) #0 {
  %r = call float @llvm.amdgcn.fma.legacy(float %x, float 0.0, float %z)
  ret float %r
}

attributes #0 = { "target-cpu"="gfx1100" }
