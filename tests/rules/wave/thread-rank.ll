; A cooperative group's thread_rank() has the lane id in its low bits.
; RUN: %fold -mcpu=gfx1100 --assume=wave-aligned %s | FileCheck %s --check-prefixes=CHECK,ALIGNED
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: wavefold -mcpu=gfx1100 --assume=wave-aligned %s -o %t.ll
; RUN: wavefold check -mcpu=gfx1100 --assume=wave-aligned --machine --llc=llc %s %t.ll

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @by_width(
; ALIGNED: update.dpp
; PLAIN: ds.bpermute
define amdgpu_kernel void @by_width(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at = getelementptr i8, ptr addrspace(4) %arguments, i64 12
  %size = load i16, ptr addrspace(4) %at
  %width = zext i16 %size to i32
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %start = mul i32 %y, %width
  %rank = add i32 %start, %tid
  %other = xor i32 %rank, 1
  %address = shl i32 %other, 2
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %rank
  %v = load i32, ptr addrspace(1) %place
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  store i32 %moved, ptr addrspace(1) %place
  ret void
}

; CHECK-LABEL: @by_height(
; CHECK: ds.bpermute
define amdgpu_kernel void @by_height(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at = getelementptr i8, ptr addrspace(4) %arguments, i64 14
  %size = load i16, ptr addrspace(4) %at
  %width = zext i16 %size to i32
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %start = mul i32 %y, %width
  %rank = add i32 %start, %tid
  %other = xor i32 %rank, 1
  %address = shl i32 %other, 2
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %rank
  %v = load i32, ptr addrspace(1) %place
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  store i32 %moved, ptr addrspace(1) %place
  ret void
}
