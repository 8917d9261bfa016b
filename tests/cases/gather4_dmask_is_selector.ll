; RUN: %python %tools/run_case.py %s
; why: For gather4 the dmask picks the channel and all four lanes come back, so using one lane must not shrink the call.
; want: call <4 x float> @llvm\.amdgcn\.image\.gather4[\w.]*\(i32 2,
; deny: ret float (poison|undef)
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %w) #0 {
  %v = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32.v8i32.v4i32(i32 2, float %u, float %w, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  %e = extractelement <4 x float> %v, i32 2
  ret float %e
}

attributes #0 = { "target-cpu"="gfx1030" }
