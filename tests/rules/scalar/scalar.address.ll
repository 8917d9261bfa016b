; RUN: %fold -mcpu=gfx1100 --only=scalar.address --assume=offset32 %s | FileCheck %s --check-prefixes=CHECK,ASSUMED
; RUN: %fold -mcpu=gfx1100 --only=scalar.address %s | FileCheck %s --check-prefixes=CHECK,EXACT
; RUN: %fold -mcpu=gfx803 --only=scalar.address --assume=offset32 %s | FileCheck %s --check-prefix=OLD
; RUN: wavefold -mcpu=gfx1100 --assume=offset32 %s -o %t.ll
; RUN: wavefold check -mcpu=gfx1100 --assume=offset32 --machine --llc=llc %s %t.ll
; RUN: llc -mcpu=gfx1100 < %t.ll | FileCheck %s --check-prefix=CODE

; OLD-NOT: zext i32 %{{[0-9]}}

target triple = "amdgcn-amd-amdhsa"

@table = protected addrspace(1) global [256 x i32] zeroinitializer

; CHECK-LABEL: @signed(
; ASSUMED: [[BYTES:%.*]] = shl i32 %i, 2
; ASSUMED-NEXT: [[OFFSET:%.*]] = zext i32 [[BYTES]] to i64
; ASSUMED-NEXT: getelementptr i8, ptr addrspace(1) %in, i64 [[OFFSET]]
; EXACT: load i32, ptr addrspace(1) %p
; CODE-LABEL: {{^}}signed:
; CODE: global_load_b32 v{{[0-9]+}}, v{{[0-9]+}}, s[
define amdgpu_kernel void @signed(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @by_range(
; CHECK: mul i32 %tid, 36
; CHECK: getelementptr i8, ptr addrspace(1) %in, i64
define amdgpu_kernel void @by_range(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %x = zext i32 %tid to i64
  %low = and i32 %tid, 7
  %part = zext i32 %low to i64
  %block = getelementptr inbounds [9 x i32], ptr addrspace(1) %in, i64 %x
  %p = getelementptr inbounds i32, ptr addrspace(1) %block, i64 %part
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @just_fits(
; CHECK: shl i32 %high, 2
define amdgpu_kernel void @just_fits(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %x = zext i32 %tid to i64
  %v = load i32, ptr addrspace(1) %slot
  %high = call i32 @llvm.umin.i32(i32 %v, i32 1073740800)
  %index = zext i32 %high to i64
  %row = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %p = getelementptr inbounds i32, ptr addrspace(1) %row, i64 %x
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @just_too_far(
; EXACT: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @just_too_far(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %x = zext i32 %tid to i64
  %v = load i32, ptr addrspace(1) %slot
  %high = call i32 @llvm.umin.i32(i32 %v, i32 1073740801)
  %index = zext i32 %high to i64
  %row = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %p = getelementptr inbounds i32, ptr addrspace(1) %row, i64 %x
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @sum_without_wrap(
; EXACT: getelementptr [4 x i8], ptr addrspace(1) %in
; EXACT: shl i32 %tid, 2
; ASSUMED: add i32 %tid, %u
define amdgpu_kernel void @sum_without_wrap(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add nsw i32 %tid, %u
  %index = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; It may be huge, so it goes into the base.
; CHECK-LABEL: @uniform_step_last(
; CHECK: [[BASE:%.*]] = getelementptr [4 x i8], ptr addrspace(1) %in, i64 %row
; CHECK: getelementptr i8, ptr addrspace(1) [[BASE]], i64
define amdgpu_kernel void @uniform_step_last(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i64 %row) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %x = zext i32 %tid to i64
  %column = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %x
  %p = getelementptr inbounds i32, ptr addrspace(1) %column, i64 %row
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; LLVM may have swapped the two steps.
; CHECK-LABEL: @signed_before_uniform_step(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @signed_before_uniform_step(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %column = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %p = getelementptr inbounds i32, ptr addrspace(1) %column, i64 %row
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @uniform_step_first(
; ASSUMED: getelementptr i8, ptr addrspace(1) %start, i64
; EXACT: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @uniform_step_first(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %start = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %row
  %p = getelementptr inbounds i32, ptr addrspace(1) %start, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; LLVM may have made this of in[row + index].
; CHECK-LABEL: @split_sum(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @split_sum(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %start = getelementptr i32, ptr addrspace(1) %in, i64 %row
  %p = getelementptr i32, ptr addrspace(1) %start, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; LLVM may have made this of c ? in[row + index] : in[other + index].
; CHECK-LABEL: @selected_split_sums(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @selected_split_sums(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row, i64 %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %c = icmp eq i32 %u, 0
  %first = getelementptr i32, ptr addrspace(1) %in, i64 %row
  %second = getelementptr i32, ptr addrspace(1) %in, i64 %other
  %start = select i1 %c, ptr addrspace(1) %first, ptr addrspace(1) %second
  %p = getelementptr i32, ptr addrspace(1) %start, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @merged_split_sums(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @merged_split_sums(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row, i64 %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %c = icmp eq i32 %u, 0
  %first = getelementptr i32, ptr addrspace(1) %in, i64 %row
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %start = phi ptr addrspace(1) [ %first, %entry ], [ %in, %then ]
  %p = getelementptr i32, ptr addrspace(1) %start, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @split_constant(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @split_constant(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row, i64 %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %p = getelementptr i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 400), i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; With a negative row, the index alone may reach further than 4 GiB.
; CHECK-LABEL: @split_sum_starts_below(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @split_sum_starts_below(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row, i64 %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = zext i32 %i to i64
  %start = getelementptr i32, ptr addrspace(1) %in, i64 %row
  %p = getelementptr i32, ptr addrspace(1) %start, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @split_sum_starts_above(
; ASSUMED: zext i32 %{{[0-9]+}} to i64
; ASSUMED-NEXT: getelementptr i8
; EXACT: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @split_sum_starts_above(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row, i64 %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = zext i32 %i to i64
  %up = lshr i64 %row, 40
  %start = getelementptr i32, ptr addrspace(1) %in, i64 %up
  %p = getelementptr i32, ptr addrspace(1) %start, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; LLVM may have made this of (c ? in + row : in + other)[index].
; CHECK-LABEL: @lanes_choose_row(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @lanes_choose_row(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row, i64 %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %c = icmp ult i32 %tid, 7
  %chosen = select i1 %c, i64 %row, i64 %other
  %start = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %chosen
  %p = getelementptr inbounds i32, ptr addrspace(1) %start, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; And this of c ? in[index] : in[row].
; CHECK-LABEL: @lanes_choose_uniform_element(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @lanes_choose_uniform_element(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row, i64 %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %c = icmp ult i32 %tid, 7
  %chosen = select i1 %c, i64 %index, i64 %row
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %chosen
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; And this of c ? in[-1] : in[0].
; CHECK-LABEL: @lanes_choose_previous(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @lanes_choose_previous(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row, i64 %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %c = icmp ult i32 %tid, 7
  %chosen = sext i1 %c to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %chosen
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @lanes_choose_first_element(
; ASSUMED: zext i32 %{{[0-9]+}} to i64
; ASSUMED-NEXT: getelementptr i8
; EXACT: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @lanes_choose_first_element(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row, i64 %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %c = icmp ult i32 %tid, 7
  %chosen = select i1 %c, i32 %i, i32 0
  %index = sext i32 %chosen to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; It is not known to be uniform, but it does not depend on the thread.
; CHECK-LABEL: @frozen_uniform_step(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @frozen_uniform_step(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, i64 %row) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %x = zext i32 %tid to i64
  %frozen = freeze i64 %row
  %start = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %frozen
  %p = getelementptr inbounds i32, ptr addrspace(1) %start, i64 %x
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; The index may be -1. Only the first address is known to lie above the base.
; CHECK-LABEL: @neighbours(
; ASSUMED: [[BYTES:%.*]] = add i32 %{{.*}}, 4
; ASSUMED: [[FIRST:%.*]] = getelementptr i8, ptr addrspace(1) %in
; ASSUMED-NEXT: %a = load i32, ptr addrspace(1) [[FIRST]]
; ASSUMED-NEXT: getelementptr i8, ptr addrspace(1) [[FIRST]], i64 8
define amdgpu_kernel void @neighbours(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %one = add nsw i32 %i, 1
  %three = add nsw i32 %i, 3
  %one.wide = sext i32 %one to i64
  %three.wide = sext i32 %three to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %one.wide
  %q = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %three.wide
  %a = load i32, ptr addrspace(1) %p
  %b = load i32, ptr addrspace(1) %q
  %r = sub i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; Had it wrapped, the two would lie more than 4 GiB apart.
; CHECK-LABEL: @sum_may_wrap(
; ASSUMED: getelementptr i8, ptr addrspace(1) %{{.*}}, i64 256
; EXACT: load i8, ptr addrspace(1) %q
define amdgpu_kernel void @sum_may_wrap(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %j = add i32 %i, 64
  %i.wide = zext i32 %i to i64
  %j.wide = zext i32 %j to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %i.wide
  %q = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %j.wide
  %a = load i8, ptr addrspace(1) %p
  %b = load i8, ptr addrspace(1) %q
  %both = sub i8 %a, %b
  %r = zext i8 %both to i32
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @sum_of_bytes_may_wrap(
; CHECK-NOT: i64 64
; CHECK: load i8, ptr addrspace(1) %q
define amdgpu_kernel void @sum_of_bytes_may_wrap(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %j = add i32 %i, 64
  %i.wide = zext i32 %i to i64
  %j.wide = zext i32 %j to i64
  %p = getelementptr inbounds i8, ptr addrspace(1) %in, i64 %i.wide
  %q = getelementptr inbounds i8, ptr addrspace(1) %in, i64 %j.wide
  %a = load i8, ptr addrspace(1) %p
  %b = load i8, ptr addrspace(1) %q
  %both = sub i8 %a, %b
  %r = zext i8 %both to i32
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; The part that differs between lanes is shared.
; CHECK-LABEL: @products_in_loop(
; ASSUMED: mul i32 %u, 36
; ASSUMED: mul i32 %i, 36
; ASSUMED-NEXT: freeze
; EXACT: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @products_in_loop(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br label %loop
loop:
  %i = phi i32 [ %tid, %entry ], [ %next, %loop ]
  %sum = add i32 %u, %i
  %index = sext i32 %sum to i64
  %p = getelementptr inbounds [9 x i32], ptr addrspace(1) %in, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  %next = add i32 %i, 512
  %more = icmp ult i32 %next, 1024
  br i1 %more, label %loop, label %done
done:
  ret void
}

; As before LLVM has optimized. The two loads must stay neighbours.
; CHECK-LABEL: @repeated_index(
; ASSUMED: getelementptr i8, ptr addrspace(1) %{{.*}}, i64 4
; EXACT: load i32, ptr addrspace(1) %q
define amdgpu_kernel void @repeated_index(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = mul i32 %tid, %u
  %again = mul i32 %tid, %u
  %j = sub nsw i32 %again, -1
  %i.wide = sext i32 %i to i64
  %j.wide = sext i32 %j to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %i.wide
  %q = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %j.wide
  %a = load i32, ptr addrspace(1) %p
  %b = load i32, ptr addrspace(1) %q
  %r = sub i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @store(
; ASSUMED: getelementptr i8, ptr addrspace(1) %in, i64
; EXACT: store i32 %tid, ptr addrspace(1) %p
define amdgpu_kernel void @store(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  store i32 %tid, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @atomic(
; ASSUMED: getelementptr i8, ptr addrspace(1) %in, i64
; EXACT: atomicrmw add ptr addrspace(1) %p
define amdgpu_kernel void @atomic(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @volatile(
; CHECK: load volatile i32, ptr addrspace(1) %p
define amdgpu_kernel void @volatile(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %r = load volatile i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @selected_already(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @selected_already(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %x = zext i32 %tid to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %x
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @uniform_address(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @uniform_address(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %index = sext i32 %u to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @varying_base(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @varying_base(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u, ptr addrspace(1) %other) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %c = icmp ult i32 %tid, 7
  %base = select i1 %c, ptr addrspace(1) %in, ptr addrspace(1) %other
  %p = getelementptr inbounds i32, ptr addrspace(1) %base, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @pointer_escapes(
; CHECK: load i32, ptr addrspace(1) %p
define amdgpu_kernel void @pointer_escapes(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %v = load i32, ptr addrspace(1) %p
  %bits = ptrtoint ptr addrspace(1) %p to i32
  %r = add i32 %v, %bits
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @flat(
; CHECK: load i32, ptr %p
define amdgpu_kernel void @flat(ptr addrspace(1) noalias %out, ptr %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr %in, i64 %index
  %r = load i32, ptr %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; The offset would leave the loop, and its 64-bit parts would be cut down for nothing.
; CHECK-LABEL: @wide_parts_outside_the_loop(
; CHECK: load i8, ptr addrspace(1) %p
define amdgpu_kernel void @wide_parts_outside_the_loop(ptr addrspace(1) noalias %out, ptr addrspace(1) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i8, ptr addrspace(1) %out, i32 %tid
  %wide = zext i32 %tid to i64
  %low = and i64 %wide, 7
  %high = and i64 %wide, 224
  %middle = and i64 %wide, 24
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i8 [ 0, %entry ], [ %r, %loop ]
  %block = getelementptr inbounds [110 x i8], ptr addrspace(1) %in, i64 %i
  %row = getelementptr inbounds i8, ptr addrspace(1) %block, i64 %high
  %part = getelementptr inbounds i8, ptr addrspace(1) %row, i64 %middle
  %p = getelementptr inbounds i8, ptr addrspace(1) %part, i64 %low
  %v = load i8, ptr addrspace(1) %p
  %r = add i8 %sum, %v
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %exit
exit:
  store i8 %r, ptr addrspace(1) %slot
  ret void
}
