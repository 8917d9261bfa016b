; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
; No cheap moves serve this map in every lane, but one serves any single lane.

target triple = "amdgcn--"

; CHECK-LABEL: @after_select(
; CHECK-NOT: bpermute
; CHECK: ret
define i32 @after_select(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = mul i32 %lane, 11
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %leads = icmp eq i32 %lane, 1
  %s = select i1 %leads, i32 %r, i32 0
  ret i32 %s
}

; CHECK-LABEL: @other_arm(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @other_arm(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = mul i32 %lane, 11
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %leads = icmp eq i32 %lane, 1
  %s = select i1 %leads, i32 0, i32 %r
  ret i32 %s
}

; CHECK-LABEL: @under_branch(
; CHECK-NOT: bpermute
; CHECK: ret
define i32 @under_branch(i32 %v, ptr addrspace(1) %p) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = mul i32 %lane, 11
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %leads = icmp eq i32 %lane, 1
  br i1 %leads, label %write, label %end
write:
  store i32 %r, ptr addrspace(1) %p
  br label %end
end:
  ret i32 0
}

; CHECK-LABEL: @call_under_branch(
; CHECK-NOT: bpermute
; CHECK: ret
define i32 @call_under_branch(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = mul i32 %lane, 11
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %leads = icmp eq i32 %lane, 1
  br i1 %leads, label %work, label %end
work:
  %field = call i32 @llvm.amdgcn.perm(i32 %r, i32 %v, i32 %v)
  br label %end
end:
  %s = phi i32 [ %field, %work ], [ 0, %0 ]
  ret i32 %s
}

; CHECK-LABEL: @read_by_readlane(
; CHECK-NOT: bpermute
; CHECK: ret
define i32 @read_by_readlane(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = mul i32 %lane, 11
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %twice = shl i32 %r, 1
  %sum = add i32 %twice, %v
  %s = call i32 @llvm.amdgcn.readlane.i32(i32 %sum, i32 1)
  ret i32 %s
}

; CHECK-LABEL: @read_by_ballot(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @read_by_ballot(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = mul i32 %lane, 11
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %odd = trunc i32 %r to i1
  %votes = call i32 @llvm.amdgcn.ballot.i32(i1 %odd)
  %leads = icmp eq i32 %lane, 1
  %s = select i1 %leads, i32 %votes, i32 0
  ret i32 %s
}

; Poison in an unused lane of a divisor would be undefined behaviour.
; CHECK-LABEL: @divisor(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @divisor(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = mul i32 %lane, 11
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %nonzero = or i32 %r, 1
  %quotient = udiv i32 %v, %nonzero
  %leads = icmp eq i32 %lane, 1
  %s = select i1 %leads, i32 %quotient, i32 0
  ret i32 %s
}

; CHECK-LABEL: @noundef_goes(
; CHECK-NOT: bpermute
; CHECK: %most = call i32 @llvm.smax.i32(i32 %r, i32 7)
define i32 @noundef_goes(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = mul i32 %lane, 11
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %most = call noundef i32 @llvm.smax.i32(i32 noundef %r, i32 7)
  %leads = icmp eq i32 %lane, 1
  %s = select i1 %leads, i32 %most, i32 0
  ret i32 %s
}

; CHECK-LABEL: @noundef_stays(
; CHECK: call noundef i32 @llvm.smax.i32(i32 noundef %r, i32 7)
define i32 @noundef_stays(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %most = call noundef i32 @llvm.smax.i32(i32 noundef %r, i32 7)
  ret i32 %most
}

; CHECK-LABEL: @unreachable_cycle(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @unreachable_cycle(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  ret i32 %v
dead:
  %index = xor i32 %index, %lane
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %index, i32 %sum)
  %sum = add i32 %sum, %r
  br label %dead
}
