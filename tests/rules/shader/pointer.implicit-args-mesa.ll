; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-mesa-mesa3d"

; CHECK-LABEL: @mesa(
; CHECK-NEXT: %r = call dereferenceable(16) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @mesa() "amdgpu-implicitarg-num-bytes"="48" {
  %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}
