; RUN: %python %tools/run_case.py %s
; why: The second load reads green, so a merge must not answer it from a red-only fetch.
; want: @llvm\.amdgcn\.image\.(msaa\.)?load\.2dmsaa[\w.]*\(i32 (2|3),
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(<8 x i32> inreg %img, i32 %x, i32 %y) #0 {
  %r = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %g = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %s = fsub float %r, %g
  ret float %s
}

attributes #0 = { "target-cpu"="gfx1150" }
