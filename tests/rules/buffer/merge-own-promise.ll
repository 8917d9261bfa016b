; A function can make and withdraw a promise whose name starts with "no-".
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
; RUN: %fold -mcpu=gfx1100 --assume=no-offset-wrap %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @made(
; CHECK: load.v2f32
define amdgpu_ps float @made(<4 x i32> inreg %buffer, i32 %base) "wavefold-assume"="no-offset-wrap" {
  %a = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %base, i32 0, i32 0)
  %next = add i32 %base, 4
  %b = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %next, i32 0, i32 0)
  %r = fsub float %a, %b
  ret float %r
}

; CHECK-LABEL: @withdrawn(
; CHECK-COUNT-2: call float @llvm.amdgcn.raw.buffer.load.f32
define amdgpu_ps float @withdrawn(<4 x i32> inreg %buffer, i32 %base) "wavefold-assume"="no-no-offset-wrap" {
  %a = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %base, i32 0, i32 0)
  %next = add i32 %base, 4
  %b = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %next, i32 0, i32 0)
  %r = fsub float %a, %b
  ret float %r
}
