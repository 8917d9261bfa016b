; RUN: %python %tools/run_case.py %s
; why: A 16-bit load truncates 32-bit float texels while fptrunc rounds to nearest, so the two differ when the format is unknown.
; flags: --strict
; want: fptrunc
; deny: call half @llvm\.amdgcn\.image
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps half @f(<8 x i32> inreg %img, i32 %x, i32 %y) #0 {
  %v = call float @llvm.amdgcn.image.load.2d.f32.i32.v8i32(i32 1, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  %h = fptrunc float %v to half
  ret half %h
}

attributes #0 = { "target-cpu"="gfx1150" }
