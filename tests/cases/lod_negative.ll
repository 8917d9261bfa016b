; RUN: %python %tools/run_case.py %s
; why: The sampler's bias is added to an explicit lod before clamping, so lod -2 and lod 0 can pick different levels.
; flags: --strict
; want: image\.sample\.l\.2d
; deny: image\.sample\.lz
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %w) #0 {
  %v = call float @llvm.amdgcn.image.sample.l.2d.f32.f32.v8i32.v4i32(i32 1, float %u, float %w, float -2.0, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

attributes #0 = { "target-cpu"="gfx1030" }
