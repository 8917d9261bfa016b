; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @signed: a wrong value in memory

;--- before.ll
; Without offset32 the index may be negative.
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

;--- after.ll
define amdgpu_kernel void @signed(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %bytes = shl i32 %i, 2
  %offset = zext i32 %bytes to i64
  %p = getelementptr i8, ptr addrspace(1) %in, i64 %offset
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
