; Narrowing to 16 bits must not change what becomes of values near zero.
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; Here fpext takes a denormal half for zero, and the image would not.
; CHECK-LABEL: @flushed_coordinate(
; CHECK: sample.lz.1d.f32.f32
define amdgpu_ps float @flushed_coordinate(<8 x i32> inreg %img, <4 x i32> inreg %smp, half %h) #0 {
  %u = fpext half %h to float
  %v = call float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32 1, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @flushed_data(
; CHECK: store.1d.f32
define amdgpu_ps void @flushed_data(<8 x i32> inreg %img, i32 %x, half %h) #0 {
  %data = fpext half %h to float
  call void @llvm.amdgcn.image.store.1d.f32.i32(float %data, i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @flushed_alternative(
; CHECK: load.1d.f32
define amdgpu_ps half @flushed_alternative(<8 x i32> inreg %img, i32 %x, i1 %c, half %h) #0 {
  %v = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %other = fpext half %h to float
  %chosen = select i1 %c, float %v, float %other
  %r = fptrunc float %chosen to half
  ret half %r
}

; A half maxnum would flush a texel that the float one passes on.
; CHECK-LABEL: @flushed_maximum(
; CHECK: load.1d.f32
define amdgpu_ps half @flushed_maximum(<8 x i32> inreg %img, i32 %x) #0 {
  %v = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %m = call float @llvm.maxnum.f32(float %v, float -1.0)
  %r = fptrunc float %m to half
  ret half %r
}

; A tiny texel is no zero as a float, so nsz says nothing of the sign that it keeps as a half.
; CHECK-LABEL: @sign_of_a_new_zero(
; CHECK: call nnan half @llvm.amdgcn.image.load.1d.f16
; CHECK: fneg nnan half
define amdgpu_ps half @sign_of_a_new_zero(<8 x i32> inreg %img, i32 %x) {
  %v = call nnan nsz float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %n = fneg nnan nsz float %v
  %r = fptrunc float %n to half
  ret half %r
}

; An integer format gives 16-bit integers, whatever the result's type.
; CHECK-LABEL: @integer_alpha(
; CHECK: ret half 0xH0001
define amdgpu_ps half @integer_alpha(<8 x i32> inreg %img, i32 %x) "wavefold-assume"="image-formats" {
  %v = call half @llvm.amdgcn.image.load.1d.f16.i32(i32 8, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"r8uint"}
  ret half %v
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
