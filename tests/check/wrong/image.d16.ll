; RUN: %differs -mcpu=gfx1030 --strict -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @unpromised: a wrong value in the result

;--- before.ll
define amdgpu_ps half @unpromised(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %r = fptrunc float %v to half
  ret half %r
}

;--- after.ll
define amdgpu_ps half @unpromised(<8 x i32> inreg %img, i32 %x) {
  %v = call half @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret half %v
}
