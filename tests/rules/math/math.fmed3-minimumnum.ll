; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; Outside IEEE mode the minimum ignores a signalling NaN too.

; CHECK-LABEL: @nan(
; CHECK-NEXT: %r = call float @llvm.minimumnum.f32(float %x, float %y)
define amdgpu_ps float @nan(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 0x7FF8000000000000, float %y)
  ret float %r
}

; CHECK-LABEL: @infinity(
; CHECK-NEXT: %r = call float @llvm.maximumnum.f32(float %fx, float %fy)
define float @infinity(float nofpclass(nan inf) %fx, float nofpclass(nan inf) %fy) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x7FF0000000000000, float %fx, float %fy)
  ret float %r
}
