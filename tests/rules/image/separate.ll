; RUN: %fold -mcpu=gfx1100 %s | tee %t.ll | FileCheck %s
; RUN: wavefold-faults %t.ll
; RUN: opt -O3 -S %t.ll -o %t.again.ll && wavefold-faults %t.again.ll
; RUN: not wavefold-faults -mcpu=gfx1100 %s
; The back end would merge 16-bit reads of one texel wrongly.

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @three_channels(
; CHECK-NEXT: (i32 1, i32 %x,
; CHECK-NEXT: [[ONCE:%.*]] = call i32 asm "", "=v,0"(i32 %x)
; CHECK-NEXT: (i32 2, i32 [[ONCE]],
; CHECK-COUNT-2: asm "", "=v,0"
; CHECK-NEXT: (i32 4,
define amdgpu_ps void @three_channels(<8 x i32> inreg %image, i32 %x, i32 %y, ptr addrspace(1) %p) {
  %v0 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %v1 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 2, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %v2 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 4, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  store volatile half %v0, ptr addrspace(1) %p
  store volatile half %v1, ptr addrspace(1) %p
  store volatile half %v2, ptr addrspace(1) %p
  ret void
}

; image.shrink and image.d16 make such a pair of two loads that the back end merges well.
; CHECK-LABEL: @narrowed(
; CHECK: asm "", "=v,0"
define amdgpu_ps void @narrowed(<8 x i32> inreg %image, i32 %x, i32 %y, ptr addrspace(1) %p) {
  %a = call <4 x float> @llvm.amdgcn.image.load.2d.v4f32.i32(i32 15, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %b = call <4 x float> @llvm.amdgcn.image.load.2d.v4f32.i32(i32 15, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %red = extractelement <4 x float> %a, i32 0
  %green = extractelement <4 x float> %b, i32 1
  %first = fptrunc float %red to half
  %second = fptrunc float %green to half
  store volatile half %first, ptr addrspace(1) %p
  store volatile half %second, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @one_channel_twice(
; CHECK-NOT: asm
define amdgpu_ps void @one_channel_twice(<8 x i32> inreg %image, i32 %x, i32 %y, ptr addrspace(1) %p) {
  %v0 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 2, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %v1 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 2, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  store volatile half %v0, ptr addrspace(1) %p
  store volatile half %v1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @interleaved(
; CHECK-NOT: asm
define amdgpu_ps void @interleaved(<8 x i32> inreg %image, i32 %x, i32 %y, ptr addrspace(1) %p) {
  %v0 = call <2 x half> @llvm.amdgcn.image.load.2d.v2f16.i32(i32 5, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %v1 = call <2 x half> @llvm.amdgcn.image.load.2d.v2f16.i32(i32 10, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  store volatile <2 x half> %v0, ptr addrspace(1) %p
  store volatile <2 x half> %v1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @floats(
; CHECK-NOT: asm
define amdgpu_ps void @floats(<8 x i32> inreg %image, i32 %x, i32 %y, ptr addrspace(1) %p) {
  %v0 = call float @llvm.amdgcn.image.load.2d.f32.i32(i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %v1 = call float @llvm.amdgcn.image.load.2d.f32.i32(i32 2, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  store volatile float %v0, ptr addrspace(1) %p
  store volatile float %v1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @unpacked(
; CHECK-NOT: asm
define amdgpu_ps void @unpacked(<8 x i32> inreg %image, i32 %x, i32 %y, ptr addrspace(1) %p) "target-cpu"="gfx803" {
  %v0 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %v1 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 2, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  store volatile half %v0, ptr addrspace(1) %p
  store volatile half %v1, ptr addrspace(1) %p
  ret void
}
