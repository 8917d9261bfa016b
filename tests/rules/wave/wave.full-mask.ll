; RUN: %fold -mcpu=gfx1100 --only=wave.full-mask --assume=wave-aligned %s | FileCheck %s --check-prefixes=CHECK,ALIGNED
; RUN: %fold -mcpu=gfx1100 --only=wave.full-mask --assume=full-waves %s | FileCheck %s --check-prefixes=CHECK,FULL
; RUN: %fold -mcpu=gfx1100 --only=wave.full-mask %s | FileCheck %s --check-prefixes=CHECK,PLAIN

target triple = "amdgcn-amd-amdhsa"

; full-waves says nothing where there is no shuffle.
; CHECK-LABEL: @at_entry(
; ALIGNED: store i32 -1
; FULL: ballot
; PLAIN: ballot
define amdgpu_kernel void @at_entry(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  store i32 %m, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @before_shuffle(
; ALIGNED: xor i32 -1, %moved
; FULL: xor i32 -1, %moved
; PLAIN: ballot
define amdgpu_kernel void @before_shuffle(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %tid, i32 1055)
  %r = xor i32 %m, %moved
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @after_shuffle(
; ALIGNED: xor i32 -1, %moved
; FULL: xor i32 -1, %moved
; PLAIN: ballot
define amdgpu_kernel void @after_shuffle(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %tid, i32 1055)
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %r = xor i32 %m, %moved
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; The shuffle may never be reached.
; CHECK-LABEL: @call_between(
; FULL: ballot
define amdgpu_kernel void @call_between(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  store i32 %m, ptr addrspace(1) %slot
  call void @may_stop()
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %tid, i32 1055)
  store i32 %moved, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @divergent(
; CHECK: ballot
define amdgpu_kernel void @divergent(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %c = icmp ult i32 %tid, %u
  br i1 %c, label %then, label %end
then:
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  store i32 %m, ptr addrspace(1) %slot
  br label %end
end:
  ret void
}

; CHECK-LABEL: @not_true(
; CHECK: ballot
define amdgpu_kernel void @not_true(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %c = icmp ult i32 %tid, %u
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  store i32 %m, ptr addrspace(1) %slot
  ret void
}

; A caller may have lanes switched off.
; CHECK-LABEL: @called(
; CHECK: ballot
define void @called(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  store i32 %m, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @asserted(
; CHECK: ballot
define amdgpu_kernel void @asserted(ptr addrspace(1) %out, i32 %u) "wavefold-asserted"="wave-aligned" {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  store i32 %m, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @proved(
; CHECK: store i32 -1
define amdgpu_kernel void @proved(ptr addrspace(1) %out, i32 %u) "uniform-work-group-size"="true" "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !{i32 64, i32 1, i32 1} {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  store i32 %m, ptr addrspace(1) %slot
  ret void
}

declare void @may_stop()
