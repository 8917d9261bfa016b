; RUN: %python %tools/run_case.py %s
; why: The store may change the second sample, so the second load must stay after it.
; want: (?s)image\.(msaa\.)?load.*image\.store.*image\.(msaa\.)?load
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(<8 x i32> inreg %img, i32 %x, i32 %y, float %v) #0 {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.2dmsaa.f32.i32.v8i32(float %v, i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %s = fadd float %a, %b
  ret float %s
}

attributes #0 = { "target-cpu"="gfx1150" }
