; RUN: %fold -mcpu=gfx90a %s | FileCheck %s
; RUN: wavefold -mcpu=gfx90a %s -o %t.ll
; The input's own machine code is wrong, so the output's is held against its IR.
; RUN: wavefold check -mcpu=gfx90a --machine --run-unchanged %t.ll %t.ll 2>&1 | FileCheck %s --check-prefix=MACHINE
; MACHINE-NOT: warning
; MACHINE: same: 10 of 10

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @ballot(
; CHECK: %r = xor i64
define amdgpu_kernel void @ballot(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %c = fcmp one float %x, %y
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @wave_compare(
; CHECK: %r = xor i64
define amdgpu_kernel void @wave_compare(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float %y, i32 6)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @negated(
; CHECK: %r = xor i64
define amdgpu_kernel void @negated(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %e = fcmp ueq float %x, %y
  %c = xor i1 %e, true
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @less_either_way(
; CHECK: %r = xor i64
define amdgpu_kernel void @less_either_way(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %a = fcmp olt float %x, %y
  %b = fcmp olt float %y, %x
  %c = select i1 %a, i1 true, i1 %b
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @through_an_integer(
; CHECK: %r = xor i64
define amdgpu_kernel void @through_an_integer(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %a = fcmp one float %x, %y
  %f = freeze i1 %a
  %w = zext i1 %f to i32
  %c = icmp ne i32 %w, 0
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @other_predicate(
; CHECK: %r = call i64
define amdgpu_kernel void @other_predicate(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %c = fcmp une float %x, %y
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @other_operands(
; CHECK: %r = call i64
define amdgpu_kernel void @other_operands(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %a = fcmp olt float %x, %y
  %b = fcmp ogt float %x, 2.0
  %c = or i1 %a, %b
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @opposite_integer(
; CHECK: %r = call i64
define amdgpu_kernel void @opposite_integer(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %a = fcmp one float %x, %y
  %w = zext i1 %a to i32
  %c = icmp eq i32 %w, 0
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @never_nan(
; CHECK: %r = call i64
define amdgpu_kernel void @never_nan(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %f = uitofp i32 %id to float
  %c = fcmp one float %f, 3.0
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i64 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @no_nan_by_flag(
; CHECK: %r = call i64
define amdgpu_kernel void @no_nan_by_flag(ptr addrspace(1) %p, float %x, float %y) {
  %c = fcmp nnan one float %x, %y
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i64 %r, ptr addrspace(1) %p
  ret void
}
