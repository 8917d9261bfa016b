; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s

;--- before.ll
define amdgpu_ps void @rounded(<8 x i32> inreg %img, i32 %x, float %u) {
  call void @llvm.amdgcn.image.store.1d(float %u, i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

;--- after.ll
define amdgpu_ps void @rounded(<8 x i32> inreg %img, i32 %x, float %u) {
  %d = fptrunc float %u to half
  call void @llvm.amdgcn.image.store.1d(half %d, i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}
