; RUN: %fold -mcpu=gfx1100 --only=wave.hidden-constant %s | FileCheck %s
; RUN: wavefold -mcpu=gfx1100 %s -o %t.ll
; RUN: wavefold check -mcpu=gfx1100 --machine --llc=llc %s %t.ll

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @test_at_top(
; CHECK-NOT: {{asm|ballot|br i1}}
; CHECK: store i32 2
define amdgpu_kernel void @test_at_top(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br label %header
header:
  %n = phi i32 [ 3, %entry ], [ %next, %latch ]
  %turns = phi i32 [ 0, %entry ], [ %more, %latch ]
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 %n)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %latch, label %exit
latch:
  %next = lshr i32 %n, 1
  %more = add i32 %turns, 1
  br label %header
exit:
  store i32 %turns, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @test_at_bottom(
; CHECK-NOT: {{asm|ballot|br i1}}
; CHECK: store i32 0
define amdgpu_kernel void @test_at_bottom(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br label %header
header:
  %n = phi i32 [ 1, %entry ], [ 0, %latch ]
  br label %latch
latch:
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 %n)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %header, label %exit
exit:
  store i32 %n, ptr addrspace(1) %slot
  ret void
}

; As -O3 leaves it.
; CHECK-LABEL: @peeled(
; CHECK-NOT: {{asm|ballot|br i1}}
; CHECK: store i32 7
define amdgpu_kernel void @peeled(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %loop, label %exit
loop:
  %hidden.again = call i32 asm sideeffect "", "=v,0"(i32 0)
  %set.again = icmp ne i32 %hidden.again, 0
  %mask.again = call i32 @llvm.amdgcn.ballot.i32(i1 %set.again)
  %any.again = icmp ne i32 %mask.again, 0
  br i1 %any.again, label %loop, label %exit
exit:
  %r = phi i32 [ %u, %entry ], [ 7, %loop ]
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; The phi keeps its entry from elsewhere.
; CHECK-LABEL: @other_entry(
; CHECK-NOT: asm
; CHECK: %r = phi i32 [ %u, %entry ], [ 7, %vote ]
define amdgpu_kernel void @other_entry(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %c = icmp ult i32 %tid, %u
  br i1 %c, label %vote, label %exit
vote:
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %taken, label %exit
taken:
  br label %exit
exit:
  %r = phi i32 [ %u, %entry ], [ 5, %vote ], [ 7, %taken ]
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @no_branch(
; CHECK-NOT: asm
; CHECK: icmp ne i32 1, 0
define amdgpu_kernel void @no_branch(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  store i32 %mask, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @comparison(
; CHECK-NOT: {{asm|ballot|br i1}}
; CHECK: store i32 1
define amdgpu_kernel void @comparison(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm "", "=v,0"(i32 4)
  %mask = call i32 @llvm.amdgcn.icmp.i32.i32(i32 %hidden, i32 0, i32 33)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %taken, label %exit
taken:
  br label %exit
exit:
  %r = phi i32 [ 0, %entry ], [ 1, %taken ]
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @comment(
; CHECK-NOT: asm
; CHECK: icmp ne i32 1, 0
define amdgpu_kernel void @comment(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm sideeffect "; hidden $0", "=v,0"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  store i32 %mask, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @after_comment(
; CHECK: asm
define amdgpu_kernel void @after_comment(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm "; hidden\0Av_not_b32 $0, $1", "=v,0"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  store i32 %mask, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @not_constant(
; CHECK: asm
; CHECK: br i1 %any
define amdgpu_kernel void @not_constant(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %start = and i32 %tid, 3
  br label %header
header:
  %n = phi i32 [ %start, %entry ], [ %next, %latch ]
  %turns = phi i32 [ 0, %entry ], [ %more, %latch ]
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 %n)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %latch, label %exit
latch:
  %next = lshr i32 %n, 1
  %more = add i32 %turns, 1
  br label %header
exit:
  store i32 %turns, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @side_effect(
; CHECK: asm
; CHECK: br i1 %any
define amdgpu_kernel void @side_effect(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br label %header
header:
  %n = phi i32 [ 3, %entry ], [ %next, %latch ]
  %turns = phi i32 [ 0, %entry ], [ %more, %latch ]
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 %n)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %latch, label %exit
latch:
  %next = lshr i32 %n, 1
  %more = add i32 %turns, 1
  store volatile i32 %next, ptr addrspace(1) %slot
  br label %header
exit:
  store i32 %turns, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @many_turns(
; CHECK: asm
; CHECK: br i1 %any
define amdgpu_kernel void @many_turns(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br label %header
header:
  %n = phi i32 [ 65535, %entry ], [ %next, %latch ]
  %turns = phi i32 [ 0, %entry ], [ %more, %latch ]
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 %n)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %latch, label %exit
latch:
  %next = lshr i32 %n, 1
  %more = add i32 %turns, 1
  br label %header
exit:
  store i32 %turns, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @mask_used_later(
; CHECK: asm
; CHECK: br i1 %any
define amdgpu_kernel void @mask_used_later(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br label %header
header:
  %n = phi i32 [ 3, %entry ], [ %next, %latch ]
  %turns = phi i32 [ 0, %entry ], [ %more, %latch ]
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 %n)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %exit, label %latch
latch:
  %next = lshr i32 %n, 1
  %more = add i32 %turns, 1
  br label %header
exit:
  store i32 %mask, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @shared_assembly(
; CHECK: asm
define amdgpu_kernel void @shared_assembly(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  %r = add i32 %mask, %hidden
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @clobber(
; CHECK: asm
define amdgpu_kernel void @clobber(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm sideeffect "", "=v,0,~{memory}"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  store i32 %mask, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @not_empty(
; CHECK: asm
define amdgpu_kernel void @not_empty(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm "v_not_b32 $0, $1", "=v,0"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  store i32 %mask, ptr addrspace(1) %slot
  ret void
}
