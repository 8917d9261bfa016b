; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx942 --assume=wave-aligned %s | FileCheck %s --check-prefixes=CHECK,ORDERED
; RUN: %fold -mcpu=gfx1100 --assume=wave-aligned %s | FileCheck %s --check-prefixes=CHECK,ORDERED
; RUN: %fold -mcpu=gfx1201 --assume=wave-aligned,reassoc %s | FileCheck %s --check-prefixes=CHECK,REASSOC
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s --check-prefix=PLAIN
; RUN: wavefold -mcpu=gfx942 --assume=wave-aligned %s -o %t.ll
; RUN: wavefold check -mcpu=gfx942 --assume=wave-aligned --machine --llc=llc %s %t.ll

; PLAIN-NOT: readlane

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @add(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @add(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.wave.reduce.add(i32 %v, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @sub(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @sub(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.wave.reduce.sub(i32 %v, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @and(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @and(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.wave.reduce.and(i32 %v, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @or(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @or(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.wave.reduce.or(i32 %v, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @xor(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @xor(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i64, ptr addrspace(1) %out, i32 %tid
  %v = load i64, ptr addrspace(1) %p
  %r = call i64 @llvm.amdgcn.wave.reduce.xor(i64 %v, i32 0)
  store i64 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @min(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @min(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.wave.reduce.min(i32 %v, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @max(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @max(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.wave.reduce.max(i32 %v, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @umin(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @umin(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i64, ptr addrspace(1) %out, i32 %tid
  %v = load i64, ptr addrspace(1) %p
  %r = call i64 @llvm.amdgcn.wave.reduce.umin(i64 %v, i32 0)
  store i64 %r, ptr addrspace(1) %p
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

; CHECK-LABEL: @fmin(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @fmin(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %out, i32 %tid
  %v = load float, ptr addrspace(1) %p
  %r = call float @llvm.amdgcn.wave.reduce.fmin(float %v, i32 0)
  store float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @fmax(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @fmax(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %out, i32 %tid
  %v = load float, ptr addrspace(1) %p
  %r = call float @llvm.amdgcn.wave.reduce.fmax(float %v, i32 0)
  store float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @fadd(
; ORDERED: wave.reduce.fadd
; REASSOC: readlane
define amdgpu_kernel void @fadd(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %out, i32 %tid
  %v = load float, ptr addrspace(1) %p
  %r = call float @llvm.amdgcn.wave.reduce.fadd(float %v, i32 0)
  store float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @fadd_with_flag(
; CHECK-NOT: wave.reduce
; CHECK: readlane
; CHECK-NOT: wave.reduce
; CHECK: ret void
define amdgpu_kernel void @fadd_with_flag(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %out, i32 %tid
  %v = load float, ptr addrspace(1) %p
  %r = call reassoc float @llvm.amdgcn.wave.reduce.fadd(float %v, i32 0)
  store float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @fsub(
; CHECK: wave.reduce.fsub
define amdgpu_kernel void @fsub(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %out, i32 %tid
  %v = load float, ptr addrspace(1) %p
  %r = call reassoc float @llvm.amdgcn.wave.reduce.fsub(float %v, i32 0)
  store float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @divergent(
; CHECK: wave.reduce.add
define amdgpu_kernel void @divergent(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %c = icmp ult i32 %tid, %u
  br i1 %c, label %then, label %end
then:
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.wave.reduce.add(i32 %v, i32 0)
  store i32 %r, ptr addrspace(1) %p
  br label %end
end:
  ret void
}
