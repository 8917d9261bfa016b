; RUN: %fold -mcpu=gfx900 --assume=active-sources %s | %name-dpp | FileCheck %s
; The forms of gfx9, and sequences that pass through a third lane.

target triple = "amdgcn--"

; CHECK-LABEL: @wave_shift(
; CHECK: update.dpp.i32(i32 poison, i32 %v, wave_shr:1, i32 15, i32 15, i1 true)
; CHECK-NOT: bpermute
define i32 @wave_shift(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %column = and i32 %lane, 63
  %first = icmp ult i32 %column, 1
  %below = sub i32 %lane, 1
  %index = select i1 %first, i32 %lane, i32 %below
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @wave_rotate(
; CHECK: update.dpp.i32(i32 poison, i32 %v, wave_rol:1, i32 15, i32 15, i1 true)
define i32 @wave_rotate(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = add i32 %lane, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @banks(
; CHECK: %[[HALF:.*]] = call i32 @llvm.amdgcn.update.dpp
; CHECK-NEXT: update.dpp.i32(i32 %[[HALF]], i32 %v, row_{{.*}}, i32 15, i32 {{5|10}}, i1 true)
define i32 @banks(i32 %v) "wavefold-assume"="no-active-sources" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 4
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @select_under_mask(
; CHECK: ds.swizzle
; CHECK: inverse.ballot.i64
; CHECK-NEXT: select
define i32 @select_under_mask(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %column = and i32 %lane, 31
  %first = icmp ult i32 %column, 19
  %below = sub i32 %lane, 19
  %index = select i1 %first, i32 %lane, i32 %below
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @no_row_share(
; CHECK: ds.swizzle(i32 %v, i32 176)
define i32 @no_row_share(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %group = and i32 %lane, -16
  %index = or i32 %group, 5
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @row_broadcast(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_bcast:15, i32 15, i32 15, i1 true)
define i32 @row_broadcast(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %group = and i32 %lane, -16
  %index = sub i32 %group, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %has_row_before = icmp uge i32 %lane, 16
  %s = select i1 %has_row_before, i32 %r, i32 9
  ret i32 %s
}

; CHECK-LABEL: @other_half(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @other_half(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 32
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @relay_may_be_inactive(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @relay_may_be_inactive(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = add i32 %lane, 2
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @relay_promised(
; CHECK: %[[RELAY:.*]] = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, wave_rol:1, i32 15, i32 15, i1 true)
; CHECK-NEXT: update.dpp.i32(i32 poison, i32 %[[RELAY]], wave_rol:1, i32 15, i32 15, i1 true)
define i32 @relay_promised(i32 %v) "wavefold-assume"="full-waves" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %next = add i32 %lane, 2
  %index = and i32 %next, 63
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @relay_proved(
; CHECK: wave_rol:1
; CHECK-NEXT: wave_rol:1
define amdgpu_kernel void @relay_proved(ptr addrspace(1) %p) "uniform-work-group-size"="true" "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = getelementptr i32, ptr addrspace(1) %p, i32 %lane
  %v = load i32, ptr addrspace(1) %from
  %next = add i32 %lane, 2
  %index = and i32 %next, 63
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  store i32 %r, ptr addrspace(1) %from
  ret void
}

; CHECK-LABEL: @relay_in_partial_wave(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define amdgpu_kernel void @relay_in_partial_wave(ptr addrspace(1) %p) "uniform-work-group-size"="true" "amdgpu-flat-work-group-size"="48,48" !reqd_work_group_size !1 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = getelementptr i32, ptr addrspace(1) %p, i32 %lane
  %v = load i32, ptr addrspace(1) %from
  %next = add i32 %lane, 2
  %index = and i32 %next, 63
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  store i32 %r, ptr addrspace(1) %from
  ret void
}

; CHECK-LABEL: @relay_under_branch(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define amdgpu_kernel void @relay_under_branch(ptr addrspace(1) %p) "uniform-work-group-size"="true" "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = getelementptr i32, ptr addrspace(1) %p, i32 %lane
  %v = load i32, ptr addrspace(1) %from
  %runs = icmp ne i32 %v, 0
  br i1 %runs, label %body, label %end
body:
  %next = add i32 %lane, 2
  %index = and i32 %next, 63
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  store i32 %r, ptr addrspace(1) %from
  br label %end
end:
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
!1 = !{i32 48, i32 1, i32 1}
