; RUN: %differs -mcpu=gfx1200 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @inexact_constant: a wrong value in the result
; DIFFERS @high_bits: a wrong value in the result
; DIFFERS @level_of_a_query: a wrong value in the result

;--- before.ll
define amdgpu_ps float @inexact_constant(<8 x i32> inreg %img, <4 x i32> inreg %smp) {
  %v = call float @llvm.amdgcn.image.sample.1d(i32 1, float 2049.0, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

define amdgpu_ps float @high_bits(<8 x i32> inreg %img) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 65536, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

define amdgpu_ps float @level_of_a_query(<8 x i32> inreg %img, i16 %level) {
  %wide = zext i16 %level to i32
  %r = call float @llvm.amdgcn.image.getresinfo.2d(i32 1, i32 %wide, <8 x i32> %img, i32 0, i32 0)
  ret float %r
}

;--- after.ll
define amdgpu_ps float @inexact_constant(<8 x i32> inreg %img, <4 x i32> inreg %smp) {
  %v = call float @llvm.amdgcn.image.sample.1d(i32 1, half 2048.0, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

define amdgpu_ps float @high_bits(<8 x i32> inreg %img) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i16 0, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

define amdgpu_ps float @level_of_a_query(<8 x i32> inreg %img, i16 %level) {
  %r = call float @llvm.amdgcn.image.getresinfo.2d(i32 1, i16 %level, <8 x i32> %img, i32 0, i32 0)
  ret float %r
}
