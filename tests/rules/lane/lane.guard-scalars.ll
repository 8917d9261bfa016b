; RUN: %fold -mcpu=gfx1201 --assume=wave-aligned %s | FileCheck %s
; LLVM 23's GlobalISel cannot select the conversion in @halves, with or without wavefold.
; RUN: wavefold -mcpu=gfx1201 --assume=wave-aligned --check --machine --back-end-arg=-global-isel \
; RUN:   %if llvm-23 %{ --back-end-arg=-global-isel-abort=0 %} %s -o /dev/null
; A shuffle of a uniform value goes, but a guard takes its place where the scalar unit would fail.

target triple = "amdgcn-amd-amdhsa"

; GlobalISel would keep this phi in a scalar register.
; CHECK-LABEL: @divergent_join(
; CHECK-NOT: bpermute
; CHECK: asm "", "=v,0"(i32 %u)
define amdgpu_kernel void @divergent_join(ptr addrspace(1) %p, i32 %u) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %u)
  %c = icmp ult i32 %x, 5
  br i1 %c, label %then, label %join
then:
  %t = mul i32 %s, %u
  br label %join
join:
  %r = phi i32 [ %t, %then ], [ %s, %entry ]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @uniform_join(
; CHECK-NOT: bpermute
; CHECK-NOT: asm
define amdgpu_kernel void @uniform_join(ptr addrspace(1) %p, i32 %u) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %u)
  %c = icmp ult i32 %u, 5
  br i1 %c, label %then, label %join
then:
  %t = mul i32 %s, %u
  br label %join
join:
  %r = phi i32 [ %t, %then ], [ %s, %entry ]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @join_of_a_vector(
; CHECK-NOT: bpermute
; CHECK-NOT: asm
define amdgpu_kernel void @join_of_a_vector(ptr addrspace(1) %p, i32 %u) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %u)
  %c = icmp ult i32 %x, 5
  br i1 %c, label %then, label %join
then:
  %t = mul i32 %s, %x
  br label %join
join:
  %r = phi i32 [ %t, %then ], [ %s, %entry ]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; Each lane needs the value of its own last iteration.
; CHECK-LABEL: @divergent_loop(
; CHECK: readlane
; CHECK: asm "", "=v,0"
define amdgpu_kernel void @divergent_loop(ptr addrspace(1) %p) "wavefold-assume"="active-sources" {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %last = xor i32 %x, 3
  %count = and i32 %last, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = add i32 %x, %i
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %v)
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %count
  br i1 %again, label %loop, label %end
end:
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  store i32 %s, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @halves(
; CHECK: asm "", "=v,0"
define amdgpu_kernel void @halves(ptr addrspace(1) %p, i32 %u) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %u)
  %h = sitofp i32 %s to half
  %r = call half @llvm.fma.f16(half %h, half %h, half 0.5)
  store half %r, ptr addrspace(1) %p
  ret void
}

; GlobalISel would extract the field in the scalar unit, which does not mask the width.
; CHECK-LABEL: @field_of_any_width(
; CHECK: asm "", "=v,0"(i32 %u)
define amdgpu_kernel void @field_of_any_width(ptr addrspace(1) %p, i32 %u, i32 %width) {
  %address = call i32 @llvm.amdgcn.workitem.id.x()
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %u)
  %field = call i32 @llvm.amdgcn.ubfe.i32(i32 %moved, i32 4, i32 %width)
  store i32 %field, ptr addrspace(1) %p
  ret void
}

; GlobalISel would take the sum's flag for the minimum's.
; CHECK-LABEL: @flag_before_minimum(
; CHECK: asm "", "=v,0"
define amdgpu_kernel void @flag_before_minimum(ptr addrspace(1) %p, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %sum = fadd nnan float %x, 1.0
  %moved = call float @llvm.amdgcn.update.dpp.f32(float poison, float %sum, i32 228, i32 15, i32 15, i1 true)
  %r = call float @llvm.minimum.f32(float %moved, float %y)
  store float %r, ptr addrspace(1) %at
  ret void
}

; The lanes stay together here, but the back end does not know that.
; CHECK-LABEL: @branch_on_row(
; CHECK: asm "", "=v,0"(i32 %u)
define amdgpu_kernel void @branch_on_row(ptr addrspace(1) %p, i32 %u, i32 %other) {
entry:
  %address = call i32 @llvm.amdgcn.workitem.id.x()
  %row = call i32 @llvm.amdgcn.workitem.id.y()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %row
  %is_first = icmp eq i32 %row, 0
  br i1 %is_first, label %then, label %join
then:
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %u)
  br label %join
join:
  %r = phi i32 [ %moved, %then ], [ %other, %entry ]
  store i32 %r, ptr addrspace(1) %at
  ret void
}
