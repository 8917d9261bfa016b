; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @code_object_4(
; CHECK-NEXT: %r = call dereferenceable(56) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @code_object_4() {
  %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}
