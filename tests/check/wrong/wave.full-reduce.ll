; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 --assume=wave-aligned %s
; DIFFERS @one_step: a wrong value in memory

;--- before.ll
; One step does not reach every lane.
define amdgpu_kernel void @one_step(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %r = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %tid, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

;--- after.ll
define amdgpu_kernel void @one_step(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %other = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %tid, i32 177, i32 15, i32 15, i1 true)
  %pair = call i32 @llvm.umax.i32(i32 %tid, i32 %other)
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %pair, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
