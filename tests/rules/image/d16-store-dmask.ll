; A 16-bit store may use its dmask only as a count of channels.
; RUN: %fold -mcpu=gfx900 %s | FileCheck %s
; RUN: %fold -mcpu=gfx1200 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @red_and_green(
; CHECK: image.store.1d.v2f16.
define amdgpu_ps void @red_and_green(<8 x i32> inreg %img, i32 %x, <2 x half> %h) {
  %d = fpext <2 x half> %h to <2 x float>
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @green_and_blue(
; CHECK: image.store.1d.v2f32.
define amdgpu_ps void @green_and_blue(<8 x i32> inreg %img, i32 %x, <2 x half> %h) {
  %d = fpext <2 x half> %h to <2 x float>
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 6, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @red(
; CHECK: image.store.1d.f16.
define amdgpu_ps void @red(<8 x i32> inreg %img, i32 %x, half %h) {
  %d = fpext half %h to float
  call void @llvm.amdgcn.image.store.1d(float %d, i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @alpha(
; CHECK: image.store.1d.f32.
define amdgpu_ps void @alpha(<8 x i32> inreg %img, i32 %x, half %h) {
  %d = fpext half %h to float
  call void @llvm.amdgcn.image.store.1d(float %d, i32 8, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @gap_before_an_undefined_element(
; CHECK: image.store.1d.f16.{{.*}}, i32 1,
define amdgpu_ps void @gap_before_an_undefined_element(<8 x i32> inreg %img, i32 %x, half %h) {
  %d = insertelement <2 x half> poison, half %h, i32 0
  call void @llvm.amdgcn.image.store.1d(<2 x half> %d, i32 9, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}
