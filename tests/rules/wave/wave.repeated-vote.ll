; RUN: %fold -mcpu=gfx1100 --only=wave.repeated-vote %s | FileCheck %s
; RUN: wavefold -mcpu=gfx1100 %s -o %t.ll
; RUN: wavefold check -mcpu=gfx1100 --machine --llc=llc %s %t.ll

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @one_block(
; CHECK: add i32 %a, %a
define amdgpu_kernel void @one_block(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @uniform_branch(
; CHECK: add i32 %a, %a
define amdgpu_kernel void @uniform_branch(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  br i1 %uniform, label %then, label %end
then:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  br label %end
end:
  ret void
}

; CHECK-LABEL: @divergent_branch(
; CHECK: add i32 %a, %b
define amdgpu_kernel void @divergent_branch(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  br i1 %divergent, label %then, label %end
then:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  br label %end
end:
  ret void
}

; CHECK-LABEL: @rejoined(
; CHECK: add i32 %a, %a
define amdgpu_kernel void @rejoined(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  br i1 %divergent, label %then, label %end
then:
  store i32 0, ptr addrspace(1) %slot
  br label %end
end:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @both_in_divergent_branch(
; CHECK: add i32 %a, %a
define amdgpu_kernel void @both_in_divergent_branch(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  br i1 %divergent, label %then, label %end
then:
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  br i1 %uniform, label %then.inner, label %end.inner
then.inner:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  br label %end.inner
end.inner:
  br label %end
end:
  ret void
}

; CHECK-LABEL: @uniform_loop(
; CHECK: add i32 %a, %a
define amdgpu_kernel void @uniform_loop(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  %next = add i32 %i, 1
  %turns = and i32 %u, 3
  %more = icmp ult i32 %i, %turns
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @divergent_loop(
; CHECK: add i32 %a, %b
define amdgpu_kernel void @divergent_loop(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  %next = add i32 %i, 1
  %turns = and i32 %tid, 3
  %more = icmp ult i32 %i, %turns
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @after_divergent_loop(
; CHECK: add i32 %a, %b
define amdgpu_kernel void @after_divergent_loop(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %next = add i32 %i, 1
  %turns = and i32 %tid, 3
  %more = icmp ult i32 %i, %turns
  br i1 %more, label %loop, label %done
done:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @not_dominated(
; CHECK: %a = call
; CHECK: %b = call
define amdgpu_kernel void @not_dominated(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  br i1 %uniform, label %then, label %end
then:
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  store i32 %a, ptr addrspace(1) %slot
  br label %end
end:
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  store i32 %b, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @other_condition(
; CHECK: add i32 %a, %b
define amdgpu_kernel void @other_condition(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %divergent)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; The first may be poison where the second is not.
; CHECK-LABEL: @claimed_range(
; CHECK: store i32 %b
define amdgpu_kernel void @claimed_range(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call range(i32 0, 256) i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  store i32 %b, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @comparison(
; CHECK: add i32 %a, %a
define amdgpu_kernel void @comparison(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call i32 @llvm.amdgcn.icmp.i32.i32(i32 %v, i32 %u, i32 38)
  br i1 %uniform, label %then, label %end
then:
  %b = call i32 @llvm.amdgcn.icmp.i32.i32(i32 %v, i32 %u, i32 38)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  br label %end
end:
  ret void
}

; CHECK-LABEL: @other_predicate(
; CHECK: add i32 %a, %b
define amdgpu_kernel void @other_predicate(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %v = load i32, ptr addrspace(1) %slot
  %c = icmp sgt i32 %v, 0
  %uniform = icmp sgt i32 %u, 3
  %divergent = icmp ult i32 %tid, %u
  %a = call i32 @llvm.amdgcn.icmp.i32.i32(i32 %v, i32 %u, i32 38)
  %b = call i32 @llvm.amdgcn.icmp.i32.i32(i32 %v, i32 %u, i32 34)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; Reading it again costs nothing.
; CHECK-LABEL: @active_mask(
; CHECK: add i32 %a, %b
define amdgpu_kernel void @active_mask(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
