; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 --assume=wave-aligned %s
; DIFFERS @half_a_wave: a wrong value in memory

;--- before.ll
; Sixteen threads are not a whole wave.
define amdgpu_kernel void @half_a_wave(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %id = lshr i32 %tid, 4
  store i32 %id, ptr addrspace(1) %slot
  ret void
}

;--- after.ll
define amdgpu_kernel void @half_a_wave(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %tid)
  %id = lshr i32 %first, 4
  store i32 %id, ptr addrspace(1) %slot
  ret void
}
