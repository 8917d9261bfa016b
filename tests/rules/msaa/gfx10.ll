; RUN: %fold -mcpu=gfx1030 --assume=gfx10-msaa-load --image-format=r32float %s | FileCheck %s
; RUN: %fold -mcpu=gfx1030 --assume=gfx10-msaa-load --image-format=rg32float %s | FileCheck %s --check-prefix=NEVER
; RUN: %fold -mcpu=gfx1010 --assume=gfx10-msaa-load --image-format=r32float %s | FileCheck %s --check-prefix=NEVER
; RUN: %fold -mcpu=gfx1100 --assume=gfx10-msaa-load --image-format=r32float %s | FileCheck %s --check-prefix=NEVER
; RUN: %fold -mcpu=gfx1030 --assume=gfx10-msaa-load %s | FileCheck %s --check-prefix=NEVER
; RUN: %fold -mcpu=gfx1030 --image-format=r32float %s | FileCheck %s --check-prefix=NEVER
; RUN: wavefold -mcpu=gfx1030 --image-format=r32float --remarks %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
; REMARK: msaa.merge: needs --assume=gfx10-msaa-load
; NEVER-NOT: msaa.load
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @depth_resolve(
; CHECK-NEXT: call <4 x float> @llvm.amdgcn.image.msaa.load.x.2dmsaa{{.*}}(i32 15, i32 %x, i32 %y, i32 0,
; CHECK-NOT: call
; CHECK: ret <4 x float>
define amdgpu_ps <4 x float> @depth_resolve(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %p = call <4 x float> @llvm.amdgcn.image.load.2dmsaa(i32 15, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call <4 x float> @llvm.amdgcn.image.load.2dmsaa(i32 15, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %r = fadd <4 x float> %p, %q
  ret <4 x float> %r
}
