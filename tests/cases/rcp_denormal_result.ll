; RUN: %python %tools/run_case.py %s
; why: The 32-bit reciprocal flushes denormal results, so the reciprocal of 2^127 must not fold to 2^-127.
; want: ret float (0\.0|0x0+\b)|amdgcn\.rcp
target triple = "amdgcn-amd-amdhsa"

define float @f() #0 {
  %r = call float @llvm.amdgcn.rcp.f32(float 0x47E0000000000000)
  ret float %r
}

attributes #0 = { "target-cpu"="gfx1030" "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
