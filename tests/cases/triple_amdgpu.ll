; RUN: %python %tools/run_case.py %s
; why: LLVM 23 also spells the architecture amdgpu11.00. wavefold reads this text, and does nothing without saying so.
; want: sample\.lz
target triple = "amdgpu11.00-amd-amdpal"

define amdgpu_ps float @f(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %x) #0 {
  %r = call float @llvm.amdgcn.image.sample.l.1d.f32.f32.v8i32.v4i32(i32 1, float %x, float 0.0, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %r
}

attributes #0 = { "target-cpu"="gfx1100" }
