; RUN: %python %tools/run_case.py %s
; why: A store to LDS cannot change an image, so the four samples should still become one fetch.
; want: image\.msaa\.load\.2dmsaa
; deny: image\.load\.2dmsaa
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs float @f(<8 x i32> inreg %img, i32 %x, i32 %y, ptr addrspace(3) %p) #0 {
  %s0 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %p0 = getelementptr float, ptr addrspace(3) %p, i32 0
  store float %s0, ptr addrspace(3) %p0
  %s1 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %p1 = getelementptr float, ptr addrspace(3) %p, i32 1
  store float %s1, ptr addrspace(3) %p1
  %s2 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  %p2 = getelementptr float, ptr addrspace(3) %p, i32 2
  store float %s2, ptr addrspace(3) %p2
  %s3 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 3, <8 x i32> %img, i32 0, i32 0)
  ret float %s3
}

attributes #0 = { "target-cpu"="gfx1150" }
