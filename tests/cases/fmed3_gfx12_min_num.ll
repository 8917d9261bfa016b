; RUN: %python %tools/run_case.py %s
; why: On gfx12 V_MED3_NUM_F32 falls back on minimumNumber, which ignores every NaN (RDNA4 guide), so its operands commute and halves narrow.
; want: fmed3\.f16
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(half %a, half %b) #0 {
  %x = fpext half %a to float
  %y = fpext half %b to float
  %r = call float @llvm.amdgcn.fmed3.f32(float 1.0, float %x, float %y)
  ret float %r
}

attributes #0 = { "target-cpu"="gfx1201" }
