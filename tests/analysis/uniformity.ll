; A readfirstlane goes exactly where its source is found to be uniform.
; RUN: %fold -mcpu=gfx1100 --only=lane.uniform-source %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @arithmetic(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @arithmetic(i32 %x, i32 inreg %u) {
  %g = call i32 @llvm.amdgcn.workgroup.id.x()
  %m = call i32 @llvm.umin.i32(i32 %g, i32 %u)
  %v = mul i32 %m, 3
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @work_item(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @work_item(i32 %x, i32 inreg %u) {
  %v = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @lane_id(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @lane_id(i32 %x, i32 inreg %u) {
  %v = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @ballot(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @ballot(i32 %x, i32 inreg %u) {
  %c = trunc i32 %x to i1
  %v = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @global_load(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @global_load(ptr addrspace(1) inreg %p) {
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @constant_load(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @constant_load(ptr addrspace(4) inreg %p) {
  %v = load i32, ptr addrspace(4) %p
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @lds_load(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @lds_load(ptr addrspace(3) inreg %p) {
  %v = load i32, ptr addrspace(3) %p
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @divergent_address(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @divergent_address(ptr addrspace(1) %p) {
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @flat_load(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @flat_load(ptr addrspace(0) inreg %p) {
  %v = load i32, ptr addrspace(0) %p
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @scratch_load(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @scratch_load(ptr addrspace(5) inreg %p) {
  %v = load i32, ptr addrspace(5) %p
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @volatile_load(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @volatile_load(ptr addrspace(1) inreg %p) {
  %v = load volatile i32, ptr addrspace(1) %p
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @atomic_load(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @atomic_load(ptr addrspace(1) inreg %p) {
  %v = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @atomic(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @atomic(ptr addrspace(1) inreg %p) {
  %v = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @scalar_buffer_load(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @scalar_buffer_load(<4 x i32> inreg %b) {
  %v = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %b, i32 0, i32 0)
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; The descriptor may add the lane id.
; CHECK-LABEL: @buffer_load(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @buffer_load(<4 x i32> inreg %b) {
  %v = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %b, i32 0, i32 0, i32 0)
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @assembly(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @assembly(i32 %x, i32 inreg %u) {
  %v = call i32 asm "", "=v,0"(i32 %u)
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @call(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @call(i32 %x, i32 inreg %u) {
  %v = call i32 @work_item(i32 0, i32 inreg 0)
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @frozen(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @frozen(i32 %x, i32 inreg %u) {
  %v = freeze i32 %u
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @whole_wave(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @whole_wave(i32 %x, i32 inreg %u) {
  %v = call i32 @llvm.amdgcn.set.inactive.i32(i32 %u, i32 0)
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @helper_lanes(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @helper_lanes(i32 %x, i32 inreg %u) {
  %live = call i1 @llvm.amdgcn.ps.live()
  %v = zext i1 %live to i32
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @uniform_branch(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @uniform_branch(i32 %x, i32 inreg %u) {
entry:
  %c = icmp slt i32 %u, 0
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ 1, %then ], [ 2, %entry ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @divergent_branch(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @divergent_branch(i32 %x, i32 inreg %u) {
entry:
  %c = icmp slt i32 %x, 0
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ 1, %then ], [ 2, %entry ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @same_on_both_sides(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @same_on_both_sides(i32 %x, i32 inreg %u) {
entry:
  %c = icmp slt i32 %x, 0
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ %u, %then ], [ %u, %entry ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @undefined_on_one_side(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @undefined_on_one_side(i32 %x, i32 inreg %u) {
entry:
  %c = icmp slt i32 %x, 0
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ %u, %then ], [ undef, %entry ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @divergent_switch(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @divergent_switch(i32 %x, i32 inreg %u) {
entry:
  switch i32 %x, label %join [ i32 0, label %zero ]
zero:
  br label %join
join:
  %v = phi i32 [ 1, %zero ], [ 2, %entry ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @uniform_inside_divergent(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @uniform_inside_divergent(i32 %x, i32 inreg %u) {
entry:
  %a = icmp slt i32 %x, 0
  br i1 %a, label %outer, label %join
outer:
  %b = trunc i32 %u to i1
  br i1 %b, label %inner, label %merge
inner:
  br label %merge
merge:
  %w = phi i32 [ 3, %inner ], [ 4, %outer ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %w)
  br label %join
join:
  %v = phi i32 [ %r, %merge ], [ 2, %entry ]
  ret i32 %v
}

; CHECK-LABEL: @divergent_inside_uniform(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @divergent_inside_uniform(i32 %x, i32 inreg %u) {
entry:
  %a = icmp slt i32 %u, 0
  br i1 %a, label %outer, label %join
outer:
  %b = trunc i32 %x to i1
  br i1 %b, label %inner, label %merge
inner:
  br label %merge
merge:
  %w = phi i32 [ 3, %inner ], [ 4, %outer ]
  br label %join
join:
  %v = phi i32 [ 1, %merge ], [ 2, %entry ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @early_exit(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @early_exit(i32 %x, i32 inreg %u) {
entry:
  %a = icmp slt i32 %u, 0
  br i1 %a, label %test, label %join
test:
  %b = trunc i32 %x to i1
  br i1 %b, label %leave, label %join
join:
  %v = phi i32 [ 1, %test ], [ 2, %entry ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
leave:
  ret i32 0
}

; CHECK-LABEL: @branch_on_divergent_phi(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @branch_on_divergent_phi(i32 %x, i32 inreg %u) {
entry:
  %a = icmp slt i32 %u, 0
  br i1 %a, label %outer, label %join
outer:
  %b = trunc i32 %x to i1
  br i1 %b, label %inner, label %merge
inner:
  br label %merge
merge:
  %w = phi i32 [ 3, %inner ], [ 4, %outer ]
  %d = icmp eq i32 %w, 3
  br i1 %d, label %more, label %join
more:
  br label %join
join:
  %v = phi i32 [ 1, %merge ], [ 2, %entry ], [ 3, %more ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @inside_divergent_loop(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @inside_divergent_loop(i32 %x, i32 inreg %u) {
entry:
  %n = and i32 %x, 7
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  %next = add i32 %v, 1
  %more = icmp ult i32 %v, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %r
}

; CHECK-LABEL: @after_divergent_loop(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @after_divergent_loop(i32 %x, i32 inreg %u) {
entry:
  %n = and i32 %x, 7
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %v, 1
  %more = icmp ult i32 %v, %n
  br i1 %more, label %loop, label %done
done:
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @after_uniform_loop(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @after_uniform_loop(i32 %x, i32 inreg %u) {
entry:
  %n = and i32 %u, 7
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %v, 1
  %more = icmp ult i32 %v, %n
  br i1 %more, label %loop, label %done
done:
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @ballot_after_divergent_loop(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @ballot_after_divergent_loop(i32 %x, i32 inreg %u) {
entry:
  %n = and i32 %x, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @uniform_break_under_divergent_branch(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @uniform_break_under_divergent_branch(i32 %x, i32 inreg %u) {
entry:
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %v, 1
  %bits = lshr i32 %x, %v
  %c = trunc i32 %bits to i1
  br i1 %c, label %test, label %latch
test:
  %stop = icmp ugt i32 %v, 1
  br i1 %stop, label %done, label %latch
latch:
  %more = icmp ult i32 %v, 7
  br i1 %more, label %loop, label %done
done:
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @two_latches(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @two_latches(i32 %x, i32 inreg %u) {
entry:
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %one, %a ], [ %two, %b ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  %more = icmp ult i32 %v, 5
  br i1 %more, label %body, label %done
body:
  %c = trunc i32 %x to i1
  br i1 %c, label %a, label %b
a:
  %one = add i32 %v, 1
  br label %loop
b:
  %two = add i32 %v, 2
  br label %loop
done:
  ret i32 %r
}

; CHECK-LABEL: @two_exits(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @two_exits(i32 %x, i32 inreg %u) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i32 %i, %x
  br i1 %found, label %done, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, 7
  br i1 %more, label %loop, label %done
done:
  %v = phi i32 [ 1, %loop ], [ 2, %latch ]
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @uniform_irreducible(
; CHECK-NOT: readfirstlane
; CHECK: ret i32
define i32 @uniform_irreducible(i32 %x, i32 inreg %u) {
entry:
  %c = trunc i32 %u to i1
  br i1 %c, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %j1, %b ]
  %i1 = add i32 %i, 1
  br label %b
b:
  %v = phi i32 [ 5, %entry ], [ %i1, %a ]
  %j1 = add i32 %v, 2
  %more = icmp ult i32 %j1, 9
  br i1 %more, label %a, label %done
done:
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @divergent_irreducible(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @divergent_irreducible(i32 %x, i32 inreg %u) {
entry:
  %c = trunc i32 %x to i1
  br i1 %c, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %j1, %b ]
  %i1 = add i32 %i, 1
  br label %b
b:
  %v = phi i32 [ 5, %entry ], [ %i1, %a ]
  %j1 = add i32 %v, 2
  %more = icmp ult i32 %j1, 9
  br i1 %more, label %a, label %done
done:
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}
