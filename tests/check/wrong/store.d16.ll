; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @rounded: a wrong value in memory
; DIFFERS @gap_in_the_dmask: a wrong value in memory

;--- before.ll
define amdgpu_ps void @rounded(<8 x i32> inreg %img, i32 %x, float %u) {
  call void @llvm.amdgcn.image.store.1d(float %u, i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @gap_in_the_dmask(<8 x i32> inreg %img, i32 %x, <2 x half> %h) {
  %d = fpext <2 x half> %h to <2 x float>
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 9, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

;--- after.ll
define amdgpu_ps void @rounded(<8 x i32> inreg %img, i32 %x, float %u) {
  %d = fptrunc float %u to half
  call void @llvm.amdgcn.image.store.1d(half %d, i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @gap_in_the_dmask(<8 x i32> inreg %img, i32 %x, <2 x half> %h) {
  call void @llvm.amdgcn.image.store.1d(<2 x half> %h, i32 9, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}
