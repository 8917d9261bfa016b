; The reductions that every LLVM has, as machine code.
; RUN: wavefold -mcpu=gfx90a --assume=wave-aligned %s -o %t.ll
; RUN: wavefold check -mcpu=gfx90a --assume=wave-aligned --machine --llc=llc %s %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: wavefold -mcpu=gfx1030 --assume=wave-aligned %s -o %t.ll
; RUN: wavefold check -mcpu=gfx1030 --assume=wave-aligned --machine --llc=llc %s %t.ll
; RUN: FileCheck %s < %t.ll

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @umin(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @umin(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.wave.reduce.umin(i32 %v, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @umax(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @umax(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %v, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}
