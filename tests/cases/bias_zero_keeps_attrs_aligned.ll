; RUN: %python %tools/run_case.py %s
; why: Dropping the zero bias shifts the operands, so an attribute on a float coordinate must not land on the descriptor.
; want: image\.sample\.2d
; deny: <8 x i32> nofpclass
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %w) #0 {
  %v = call float @llvm.amdgcn.image.sample.b.2d.f32.f32.f32.v8i32.v4i32(i32 1, float 0.0, float %u, float nofpclass(nan) %w, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

attributes #0 = { "target-cpu"="gfx1030" }
