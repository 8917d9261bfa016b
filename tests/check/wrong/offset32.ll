; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 --assume=offset32 %s
; DIFFERS @constant_left_out: a wrong value in memory
; DIFFERS @uniform_step_narrowed: a wrong value in memory

;--- before.ll
; The access lies above the base, but the pointer before the constant step need not.
define amdgpu_kernel void @constant_left_out(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, -1
  %index = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %index
  %q = getelementptr inbounds i32, ptr addrspace(1) %p, i64 1
  %r = load i32, ptr addrspace(1) %q
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; The assumption does not limit a step that is uniform.
define amdgpu_kernel void @uniform_step_narrowed(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %x = zext i32 %tid to i64
  %wide = zext i32 %u to i64
  %row = add i64 %wide, 1073741824
  %start = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %row
  %p = getelementptr inbounds i32, ptr addrspace(1) %start, i64 %x
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

;--- after.ll
define amdgpu_kernel void @constant_left_out(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, -1
  %index = sext i32 %i to i64
  %bytes = shl i32 %i, 2
  %offset = zext i32 %bytes to i64
  %p = getelementptr i8, ptr addrspace(1) %in, i64 %offset
  %q = getelementptr inbounds i32, ptr addrspace(1) %p, i64 1
  %r = load i32, ptr addrspace(1) %q
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

define amdgpu_kernel void @uniform_step_narrowed(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %x = zext i32 %tid to i64
  %wide = zext i32 %u to i64
  %row = add i64 %wide, 1073741824
  %i = add i32 %u, %tid
  %bytes = shl i32 %i, 2
  %offset = zext i32 %bytes to i64
  %p = getelementptr i8, ptr addrspace(1) %in, i64 %offset
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
