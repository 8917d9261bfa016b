; An infinite lod asks for the last level, whatever flags the driver puts on the call.
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK: sample.l.1d
define amdgpu_ps float @lod(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call fast float @llvm.amdgcn.image.sample.l.1d.f32.f32(i32 1, float %u, float 0x7FF0000000000000, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK: sample.b.1d
define amdgpu_ps float @bias(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call ninf float @llvm.amdgcn.image.sample.b.1d.f32.f32.f32(i32 1, float 0x7FF0000000000000, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}
