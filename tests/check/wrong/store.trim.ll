; RUN: %differs -mcpu=gfx1200 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @zero_is_not_the_default: a wrong value in memory

;--- before.ll
define amdgpu_ps void @zero_is_not_the_default(<8 x i32> inreg %img, i32 %x, float %u) {
  %d = insertelement <2 x float> zeroinitializer, float %u, i32 0
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

;--- after.ll
define amdgpu_ps void @zero_is_not_the_default(<8 x i32> inreg %img, i32 %x, float %u) {
  call void @llvm.amdgcn.image.store.1d(float %u, i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}
