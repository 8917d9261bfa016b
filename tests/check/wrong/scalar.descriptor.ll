; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @divergent: a wrong value in memory

;--- before.ll
; The offset differs between lanes.
define amdgpu_kernel void @divergent(ptr addrspace(1) %out, <4 x i32> %buffer) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %offset = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 0, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

;--- after.ll
define amdgpu_kernel void @divergent(ptr addrspace(1) %out, <4 x i32> %buffer) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %tid)
  %offset = shl i32 %first, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 0, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
