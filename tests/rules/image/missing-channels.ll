; RUN: %fold -mcpu=gfx1030 --image-format=r32float,7:rg8uint %s | FileCheck %s --check-prefixes=CHECK,STATED
; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,UNSTATED
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @every_image(
; STATED-NEXT: %v = call float {{.*}}(i32 1,
; STATED-NEXT: insertelement <4 x float> <float poison, float 0.0{{.*}}, float 0.0{{.*}}, float 1.0{{.*}}>, float %v, i32 0
; UNSTATED-NEXT: (i32 15,
define amdgpu_ps <4 x float> @every_image(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call <4 x float> @llvm.amdgcn.image.sample.1d(i32 15, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret <4 x float> %v
}

; CHECK-LABEL: @tagged_integer_image(
; STATED-NEXT: %v = call i32 {{.*}}(i32 2, {{.*}}!wavefold.image
; STATED-NEXT: insertelement <2 x i32> <i32 poison, i32 1>, i32 %v, i32 0
; UNSTATED-NEXT: (i32 10,
define amdgpu_ps void @tagged_integer_image(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <2 x i32> @llvm.amdgcn.image.load.1d(i32 10, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.image !{i32 7}
  store volatile <2 x i32> %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @nothing_left_to_fetch(
; STATED-NEXT: store volatile half 0xH3C00
; UNSTATED-NEXT: (i32 8,
define amdgpu_ps void @nothing_left_to_fetch(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call half @llvm.amdgcn.image.load.1d(i32 8, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"rgb8unorm"}
  store volatile half %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @own_format_wins(
; CHECK-NEXT: (i32 15,
define amdgpu_ps <4 x float> @own_format_wins(<8 x i32> inreg %img, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"rgba8unorm"}
  ret <4 x float> %v
}

; CHECK-LABEL: @depth_comparison(
; CHECK-NEXT: (i32 3,
define amdgpu_ps <2 x float> @depth_comparison(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %w) {
  %v = call <2 x float> @llvm.amdgcn.image.sample.c.1d(i32 3, float %w, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret <2 x float> %v
}

; CHECK-LABEL: @with_status(
; CHECK-NEXT: (i32 15,
define amdgpu_ps void @with_status(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call { <4 x float>, i32 } @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 1, i32 0)
  store volatile { <4 x float>, i32 } %v, ptr addrspace(1) %out
  ret void
}
