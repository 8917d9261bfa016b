; RUN: %fold -mcpu=gfx1100 --assume=active-sources %s | %name-dpp | FileCheck %s
; Each form, in wave32.

target triple = "amdgcn--"

; CHECK-LABEL: @identity(
; CHECK-NEXT: ret i32 %v
define i32 @identity(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = add i32 %lane, 32
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @quad(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 true)
; CHECK-NEXT: ret i32 %r
define i32 @quad(i32 %v) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @mirror(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_mirror, i32 15, i32 15, i1 true)
define i32 @mirror(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 15
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @half_mirror(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_half_mirror, i32 15, i32 15, i1 true)
define i32 @half_mirror(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 7
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @rotate_row(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_ror:3, i32 15, i32 15, i1 true)
define i32 @rotate_row(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %next = add i32 %lane, 13
  %within = and i32 %next, 15
  %group = and i32 %lane, -16
  %index = or i32 %group, %within
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @share(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_share:5, i32 15, i32 15, i1 true)
define i32 @share(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %group = and i32 %lane, -16
  %index = or i32 %group, 5
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @xmask(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_xmask:4, i32 15, i32 15, i1 true)
define i32 @xmask(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 4
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @eight(
; CHECK: mov.dpp8
; CHECK-NOT: bpermute
define i32 @eight(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %next = add i32 %lane, 3
  %within = and i32 %next, 7
  %group = and i32 %lane, -8
  %index = or i32 %group, %within
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @own_row(
; CHECK: permlane16.i32(i32 poison, i32 %v, {{.*}}, i1 false, i1 true)
define i32 @own_row(i32 %v) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %times = mul i32 %lane, 3
  %within = and i32 %times, 15
  %group = and i32 %lane, -16
  %index = or i32 %group, %within
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @other_row(
; CHECK: permlanex16.i32(i32 poison, i32 %v, i32 1985229328, i32 -19088744, i1 false, i1 true)
define i32 @other_row(i32 %v) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 16
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @one_source(
; CHECK: readlane.i32(i32 %v, i32 31)
define i32 @one_source(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = or i32 %lane, 31
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; readlane would give a stale register for an inactive lane.
; CHECK-LABEL: @one_source_exact(
; CHECK-NOT: readlane
; CHECK: ds.swizzle(i32 %v, i32 992)
define i32 @one_source_exact(i32 %v) "wavefold-assume"="no-active-sources" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = or i32 %lane, 31
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @rotate_wave(
; CHECK: ds.swizzle(i32 %v, i32 49312)
define i32 @rotate_wave(i32 %v) "wavefold-assume"="no-active-sources" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = add i32 %lane, 5
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @shift_across_rows(
; CHECK: permlanex16
; CHECK: update.dpp{{.*}}row_shr:2, i32 15, i32 15, i1 false)
; CHECK-NOT: bpermute
define i32 @shift_across_rows(i32 %v) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %column = and i32 %lane, 31
  %first = icmp ult i32 %column, 2
  %below = sub i32 %lane, 2
  %index = select i1 %first, i32 %lane, i32 %below
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; A DPP move that spares some lanes cannot also give 0 for an inactive source.
; CHECK-LABEL: @shift_across_rows_exact(
; CHECK: ds.swizzle
; CHECK-NEXT: update.dpp{{.*}}i1 true)
define i32 @shift_across_rows_exact(i32 %v) "wavefold-assume"="no-active-sources" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %column = and i32 %lane, 31
  %first = icmp ult i32 %column, 2
  %below = sub i32 %lane, 2
  %index = select i1 %first, i32 %lane, i32 %below
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @no_cheaper_form(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @no_cheaper_form(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = mul i32 %lane, 11
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @from_data(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @from_data(i32 %v, i32 %n) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, %n
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @low_address_bits(
; CHECK: update.dpp.i32(i32 poison, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 true)
define i32 @low_address_bits(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %times = shl i32 %lane, 2
  %address = xor i32 %times, 1031
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @many_operations(
; CHECK: update.dpp.i32(i32 poison, i32 %v, quad_perm:[0,0,2,2], i32 15, i32 15, i1 true)
define i32 @many_operations(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %wide = zext i32 %lane to i64
  %pair = udiv i64 %wide, 2
  %even = mul i64 %pair, 2
  %narrow = trunc i64 %even to i8
  %signed = sext i8 %narrow to i32
  %ones = call i32 @llvm.ctpop.i32(i32 %lane)
  %some = call i32 @llvm.umin.i32(i32 %ones, i32 0)
  %index = add i32 %signed, %some
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @through_phi(
; CHECK: update.dpp.i32(i32 poison, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 true)
define i32 @through_phi(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %down, label %up
down:
  %less = sub i32 %lane, 1
  br label %join
up:
  %more = add i32 %lane, 1
  br label %join
join:
  %index = phi i32 [ %less, %down ], [ %more, %up ]
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @through_switch(
; CHECK: update.dpp.i32(i32 poison, i32 %v, quad_perm:[0,1,3,3], i32 15, i32 15, i1 true)
define i32 @through_switch(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %column = and i32 %lane, 3
  switch i32 %column, label %other [ i32 2, label %third ]
third:
  %next = add i32 %lane, 1
  br label %join
other:
  br label %join
join:
  %index = phi i32 [ %next, %third ], [ %lane, %other ]
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @phi_on_data(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @phi_on_data(i32 %v, i1 %c) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  br i1 %c, label %down, label %up
down:
  %one = xor i32 %lane, 1
  br label %join
up:
  %two = xor i32 %lane, 2
  br label %join
join:
  %index = phi i32 [ %one, %down ], [ %two, %up ]
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @thread_id(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @thread_id(i32 %v) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = xor i32 %id, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @thread_id_promised(
; CHECK: update.dpp.i32(i32 poison, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 true)
define i32 @thread_id_promised(i32 %v) "wavefold-assume"="linear-ids" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = xor i32 %id, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @thread_id_proved(
; CHECK: update.dpp.i32(i32 poison, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 true)
define amdgpu_kernel void @thread_id_proved(ptr addrspace(1) %p, ptr addrspace(1) %q) "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %v = load i32, ptr addrspace(1) %from
  %index = xor i32 %id, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %at = getelementptr i32, ptr addrspace(1) %q, i32 %id
  %sum = add i32 %r, %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @thread_id_in_short_rows(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define amdgpu_kernel void @thread_id_in_short_rows(ptr addrspace(1) %p, ptr addrspace(1) %q) "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !1 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %v = load i32, ptr addrspace(1) %from
  %index = xor i32 %id, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %at = getelementptr i32, ptr addrspace(1) %q, i32 %id
  %sum = add i32 %r, %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
!1 = !{i32 16, i32 4, i32 1}
