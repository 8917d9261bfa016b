; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @nan: a wrong value in the result
; DIFFERS @negative: a wrong value in the result

;--- before.ll
define amdgpu_ps float @nan(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call float @llvm.amdgcn.image.sample.l.1d.f32.f32(i32 1, float %u, float 0xFFF8000000000000, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

define amdgpu_ps float @negative(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) "wavefold-assume"="no-lod-clamp" {
  %v = call float @llvm.amdgcn.image.sample.l.1d.f32.f32(i32 1, float %u, float -1.0, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

declare float @llvm.amdgcn.image.sample.l.1d.f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)

;--- after.ll
define amdgpu_ps float @nan(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32 1, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

define amdgpu_ps float @negative(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) "wavefold-assume"="no-lod-clamp" {
  %v = call float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32 1, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

declare float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32, float, <8 x i32>, <4 x i32>, i1, i32, i32)
