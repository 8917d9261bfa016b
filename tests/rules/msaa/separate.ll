; RUN: %fold -mcpu=gfx1150 --strict %s | FileCheck %s --check-prefixes=CHECK,GUARD
; RUN: %fold --no-llc %s | FileCheck %s --check-prefixes=CHECK,GUARD
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s --implicit-check-not=sideeffect
; RUN: wavefold -mcpu=gfx1150 %s | llc | FileCheck %s --check-prefix=ASM
; RUN: wavefold -mcpu=gfx1200 %s | opt -O3 | llc | FileCheck %s --check-prefix=ASM
; ASM-LABEL: red_and_green:
; ASM-DAG: image_load {{.*}} dmask:0x1
; ASM-DAG: image_load {{.*}} dmask:0x2
; ASM-LABEL: made_by_shrinking:
; ASM-DAG: image_load {{.*}} dmask:0x4
; ASM-DAG: image_load {{.*}} dmask:0x8
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @red_and_green(
; GUARD: %p = call
; GUARD-NEXT: call void @llvm.sideeffect()
; GUARD-NEXT: %q = call
define amdgpu_ps float @red_and_green(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @made_by_shrinking(
; GUARD: call void @llvm.sideeffect()
define amdgpu_ps float @made_by_shrinking(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %p = call <4 x float> @llvm.amdgcn.image.load.2dmsaa(i32 15, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call <4 x float> @llvm.amdgcn.image.load.2dmsaa(i32 15, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %blue = extractelement <4 x float> %p, i32 2
  %alpha = extractelement <4 x float> %q, i32 3
  %r = fsub float %blue, %alpha
  ret float %r
}

; CHECK-LABEL: @groups_that_the_back_end_does_not_form(
; CHECK-NOT: sideeffect
; CHECK: ret void
define amdgpu_ps void @groups_that_the_back_end_does_not_form(<8 x i32> inreg %img, i32 %x, i32 %y, ptr addrspace(1) %out) {
  %base = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %same = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %next.four = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 4, <8 x i32> %img, i32 0, i32 0)
  %pixel = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %y, i32 %x, i32 1, <8 x i32> %img, i32 0, i32 0)
  %type = call i32 @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  store volatile float %base, ptr addrspace(1) %out
  %after.a.store = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  store volatile float %same, ptr addrspace(1) %out
  store volatile float %next.four, ptr addrspace(1) %out
  store volatile float %pixel, ptr addrspace(1) %out
  store volatile i32 %type, ptr addrspace(1) %out
  store volatile float %after.a.store, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @unordered_load_between(
; GUARD: call void @llvm.sideeffect()
; ASM-LABEL: unordered_load_between:
; ASM-DAG: image_load {{.*}} dmask:0x1
; ASM-DAG: image_load {{.*}} dmask:0x2
define amdgpu_ps float @unordered_load_between(<8 x i32> inreg %img, i32 %x, i32 %y, ptr addrspace(1) %in) {
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %scale = load atomic float, ptr addrspace(1) %in unordered, align 4
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %difference = fsub float %p, %q
  %r = fmul float %difference, %scale
  ret float %r
}

; CHECK-LABEL: @only_volatile(
; GUARD: call void @llvm.sideeffect()
; ASM-LABEL: only_volatile:
; ASM-DAG: image_load {{.*}} dmask:0x1
; ASM-DAG: image_load {{.*}} dmask:0x2
define amdgpu_ps float @only_volatile(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 -2147483648)
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 -2147483648)
  %r = fsub float %p, %q
  ret float %r
}

; Neither wavefold nor the back end may merge these: llc aborts on a fetch of <4 x i16>.
; CHECK-LABEL: @i16_samples(
; CHECK-NEXT: %p = call i16 @llvm.amdgcn.image.load.2dmsaa
; GUARD-NEXT: call void @llvm.sideeffect()
; ASM-LABEL: i16_samples:
; ASM-COUNT-2: image_load
define amdgpu_ps void @i16_samples(<8 x i32> inreg %img, i32 %x, i32 %y, ptr addrspace(1) %out) {
  %p = call i16 @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call i16 @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %r = sub i16 %p, %q
  store i16 %r, ptr addrspace(1) %out
  ret void
}
