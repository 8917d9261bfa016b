; A merged load must not take a flag from one offset that the others do not promise.
; RUN: %fold -mcpu=gfx1100 --assume=no-offset-wrap %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @one_flag(
; CHECK: [[AT:%.*]] = add i32 %base, 48
; CHECK: s.buffer.load.v2f32(<4 x i32> %buffer, i32 [[AT]],
define amdgpu_ps <2 x float> @one_flag(<4 x i32> inreg %buffer, i32 inreg %base) {
  %first = or disjoint i32 %base, 48
  %a = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 %first, i32 0)
  %second = add i32 %base, 52
  %b = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 %second, i32 0)
  %low = insertelement <2 x float> poison, float %a, i32 0
  %both = insertelement <2 x float> %low, float %b, i32 1
  ret <2 x float> %both
}

; CHECK-LABEL: @all_flags(
; CHECK: [[AT:%.*]] = add nuw i32 %base, 48
; CHECK: s.buffer.load.v2f32(<4 x i32> %buffer, i32 [[AT]],
define amdgpu_ps <2 x float> @all_flags(<4 x i32> inreg %buffer, i32 inreg %base) {
  %first = or disjoint i32 %base, 48
  %a = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 %first, i32 0)
  %second = add nuw i32 %base, 52
  %b = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 %second, i32 0)
  %low = insertelement <2 x float> poison, float %a, i32 0
  %both = insertelement <2 x float> %low, float %b, i32 1
  ret <2 x float> %both
}
