; RUN: %python %tools/run_case.py %s
; why: With a NaN operand med3 returns the minimum of the other two, whichever slot the NaN is in.
; want: ret float (3\.0|0x4008000000000000)
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f() #0 {
  %r = call float @llvm.amdgcn.fmed3.f32(float 3.0, float 5.0, float 0x7FF8000000000000)
  ret float %r
}

attributes #0 = { "target-cpu"="gfx1030" }
