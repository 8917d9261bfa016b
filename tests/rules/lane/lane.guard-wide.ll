; RUN: %fold -mcpu=gfx90a --backend-llvm=19 %s | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: wavefold -mcpu=gfx90a --backend-llvm=22 %s | FileCheck %s --check-prefixes=CHECK,NEW
; RUN: wavefold -mcpu=gfx90a %s -o %t.ll
; RUN: wavefold check --machine --run-unchanged --trials=8 --back-end-arg=-global-isel %t.ll %t.ll
; The back end splits a 64-bit move wrongly if its source is the upper part of a wider register.

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @part_of_a_load(
; OLD: asm "", "=v,0"(i64 %x)
; NEW-NOT: asm
define amdgpu_kernel void @part_of_a_load(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i64>, ptr addrspace(1) %p, i32 %id
  %both = load <2 x i64>, ptr addrspace(1) %at
  %first = extractelement <2 x i64> %both, i32 0
  %x = extractelement <2 x i64> %both, i32 1
  %s = call i64 @llvm.amdgcn.update.dpp.i64(i64 poison, i64 %x, i32 177, i32 15, i32 15, i1 true)
  store volatile i64 %first, ptr addrspace(1) %at
  store volatile i64 %s, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @row_share(
; CHECK: asm "", "=v,0"(i64 %x)
define amdgpu_kernel void @row_share(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i64>, ptr addrspace(1) %p, i32 %id
  %both = load <2 x i64>, ptr addrspace(1) %at
  %first = extractelement <2 x i64> %both, i32 0
  %x = extractelement <2 x i64> %both, i32 1
  %s = call i64 @llvm.amdgcn.update.dpp.i64(i64 poison, i64 %x, i32 339, i32 15, i32 15, i1 true)
  store volatile i64 %first, ptr addrspace(1) %at
  store volatile i64 %s, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @computed(
; CHECK-NOT: asm
define amdgpu_kernel void @computed(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i64>, ptr addrspace(1) %p, i32 %id
  %both = load <2 x i64>, ptr addrspace(1) %at
  %first = extractelement <2 x i64> %both, i32 0
  %x = extractelement <2 x i64> %both, i32 1
  %sum = add i64 %x, %first
  %s = call i64 @llvm.amdgcn.update.dpp.i64(i64 poison, i64 %sum, i32 339, i32 15, i32 15, i1 true)
  store volatile i64 %first, ptr addrspace(1) %at
  store volatile i64 %s, ptr addrspace(1) %at
  ret void
}
