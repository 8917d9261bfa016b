; GlobalISel runs the arm in every wave, and its sum reaches the phi. Only an empty vote hides that.
; RUN: %fold -mcpu=gfx1100 --assume=wave-aligned --only=wave.repeated-vote,wave.full-mask %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @repeated(
; CHECK: %b = call i32 @llvm.amdgcn.ballot
define amdgpu_kernel void @repeated(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %first_waves = icmp ult i32 %tid, 64
  br i1 %first_waves, label %arm, label %join
arm:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %sum = add i32 %a, %b
  br label %join
join:
  %r = phi i32 [ %sum, %arm ], [ %a, %entry ]
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @active_mask(
; CHECK: %b = call i32 @llvm.amdgcn.ballot
define amdgpu_kernel void @active_mask(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %first_waves = icmp ult i32 %tid, 64
  br i1 %first_waves, label %arm, label %join
arm:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %sum = add i32 %a, %b
  br label %join
join:
  %r = phi i32 [ %sum, %arm ], [ %a, %entry ]
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
