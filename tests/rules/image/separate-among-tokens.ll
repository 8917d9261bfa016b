; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
; A load has no convergence token to give its guard, which is then valid only if not convergent.
target triple = "amdgcn-amd-amdpal"

; CHECK: call i32 asm "", "=v,0"(i32 %x)
define amdgpu_cs half @f(<8 x i32> inreg %image, i32 %x) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %red = call half @llvm.amdgcn.image.load.1d.f16.i32(i32 1, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %green = call half @llvm.amdgcn.image.load.1d.f16.i32(i32 2, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %sum = fadd half %red, %green
  ret half %sum
}
