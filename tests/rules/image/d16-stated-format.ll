; Only the guides from gfx11 on say how D16 rounds each format.
; RUN: %fold -mcpu=gfx1100 --strict --assume=image-formats %s | FileCheck %s --check-prefixes=CHECK,KNOWN
; RUN: %fold -mcpu=gfx1030 --strict --assume=image-formats %s | FileCheck %s --check-prefixes=CHECK,UNKNOWN
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @rounded_norm(
; KNOWN: call half @llvm.amdgcn.image.load
; UNKNOWN: call float @llvm.amdgcn.image.load
define amdgpu_ps <2 x half> @rounded_norm(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"r8unorm"}
  %h = fptrunc float %v to half
  %r = insertelement <2 x half> poison, half %h, i32 0
  ret <2 x half> %r
}

; CHECK-LABEL: @truncated_float(
; KNOWN: call half @llvm.amdgcn.image.load
; UNKNOWN: call float @llvm.amdgcn.image.load
define amdgpu_ps <2 x half> @truncated_float(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"r32float"}
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %v, float poison)
  ret <2 x half> %r
}

; CHECK-LABEL: @half_already(
; CHECK-NEXT: call half @llvm.amdgcn.image.load
define amdgpu_ps <2 x half> @half_already(<8 x i32> inreg %img, i32 %x) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"r16float"}
  %h = fptrunc float %v to half
  %r = insertelement <2 x half> poison, half %h, i32 0
  ret <2 x half> %r
}
