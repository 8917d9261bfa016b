; RUN: %fold -mcpu=gfx90a %s | FileCheck %s
; RUN: wavefold -mcpu=gfx90a --check --machine %s -o /dev/null
; The back end compiles amdgcn.fcmp's "one" as "une", so no comparison is absorbed into it.

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @direct(
; CHECK: amdgcn.icmp
define amdgpu_kernel void @direct(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %c = fcmp one float %x, 1.0
  %truth = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %truth, i32 0, i32 33)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @inverted(
; CHECK: amdgcn.icmp
define amdgpu_kernel void @inverted(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %c = fcmp ueq float %x, 1.0
  %truth = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %truth, i32 0, i32 32)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @unordered(
; CHECK: amdgcn.fcmp
define amdgpu_kernel void @unordered(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %c = fcmp une float %x, 1.0
  %truth = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %truth, i32 0, i32 33)
  store i64 %r, ptr addrspace(1) %at
  ret void
}
