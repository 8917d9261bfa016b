; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @not_all_lanes: a wrong value in memory

;--- before.ll
; A vote on true gives the active lanes, which may not be all.
define amdgpu_kernel void @not_all_lanes(ptr addrspace(1) %out, i32 %u) {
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

;--- after.ll
define amdgpu_kernel void @not_all_lanes(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = sext i1 %set to i32
  %any = icmp ne i32 %mask, 0
  store i32 %mask, ptr addrspace(1) %slot
  ret void
}
