; A merged load says of its memory only what all of its parts said.
; RUN: %fold -mcpu=gfx1150 %s | FileCheck %s
; RUN: wavefold -mcpu=gfx1150 %s | llc | FileCheck %s --check-prefix=ASM
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @only_the_first_is_invariant(
; CHECK-NEXT: load.v2f32({{.*}}), !own !{{[0-9]+$}}
; ASM-LABEL: only_the_first_is_invariant:
; ASM: buffer_load_b64
; ASM: buffer_store_b32
define amdgpu_ps float @only_the_first_is_invariant(ptr addrspace(8) inreg %buffer, float %v) {
  %a = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0) memory(none), !invariant.load !0, !noalias !1, !amdgpu.last.use !0, !own !0
  %b = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %buffer, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.f32(float %v, ptr addrspace(8) %buffer, i32 4, i32 0, i32 0), !alias.scope !1
  br label %later
later:
  %r = fsub float %a, %b
  ret float %r
}

; CHECK-LABEL: @both_are_invariant(
; CHECK-NEXT: load.v2f32({{.*}}), !invariant.load !{{[0-9]+$}}
define amdgpu_ps float @both_are_invariant(ptr addrspace(8) inreg %buffer) {
  %a = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0), !invariant.load !0, !noalias !1
  %b = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %buffer, i32 4, i32 0, i32 0), !invariant.load !0
  %r = fsub float %a, %b
  ret float %r
}

; CHECK-LABEL: @samples(
; CHECK-NEXT: msaa.load{{.*}}), !invariant.load !{{[0-9]+$}}
define amdgpu_ps float @samples(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %a = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0), !invariant.load !0, !noalias !1
  %b = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0), !invariant.load !0
  %r = fsub float %a, %b
  ret float %r
}

!0 = !{}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
