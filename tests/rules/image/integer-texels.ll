; D16 keeps the low bits of an integer texel, so a format that is known to hold integers rules it
; out, with or without image-formats. Each generation numbers the typed formats in its own way.
; RUN: %fold -mcpu=gfx900 %s | FileCheck %s -DT40=half -DT64=float -DT69=float
; RUN: %fold -mcpu=gfx1030 --assume=image-formats %s | FileCheck %s -DT40=half -DT64=half -DT69=float
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s -DT40=float -DT64=half -DT69=half
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @typed(
; CHECK: %a = call [[T40]] @llvm.amdgcn.raw.tbuffer.load
; CHECK: %b = call [[T64]] @llvm.amdgcn.raw.tbuffer.load
; CHECK: tbuffer.store.f{{..}}([[T69]] %
define amdgpu_ps half @typed(<4 x i32> inreg %buffer, i32 %x, half %h) {
  %a = call float @llvm.amdgcn.raw.tbuffer.load.f32(<4 x i32> %buffer, i32 %x, i32 0, i32 40, i32 0)
  %b = call float @llvm.amdgcn.raw.tbuffer.load.f32(<4 x i32> %buffer, i32 %x, i32 0, i32 64, i32 0)
  %wide = fpext half %h to float
  call void @llvm.amdgcn.raw.tbuffer.store.f32(float %wide, <4 x i32> %buffer, i32 %x, i32 0, i32 69, i32 0)
  %a.half = fptrunc float %a to half
  %b.half = fptrunc float %b to half
  %r = fsub half %a.half, %b.half
  ret half %r
}

; CHECK-LABEL: @stated(
; CHECK: call float @llvm.amdgcn.image.load
; CHECK: image.store{{.*}}(float %wide,
; CHECK: image.store{{.*}}(half %h,
define amdgpu_ps half @stated(<8 x i32> inreg %integers, <8 x i32> inreg %floats, i32 %x, half %h) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %integers, i32 0, i32 0), !wavefold.format !{!"r32uint"}
  %wide = fpext half %h to float
  call void @llvm.amdgcn.image.store.1d(float %wide, i32 1, i32 %x, <8 x i32> %integers, i32 0, i32 0), !wavefold.format !{!"r32uint"}
  call void @llvm.amdgcn.image.store.1d(float %wide, i32 1, i32 %x, <8 x i32> %floats, i32 0, i32 0), !wavefold.format !{!"r32float"}
  %r = fptrunc float %v to half
  ret half %r
}
