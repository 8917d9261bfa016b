; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 --assume=wave-aligned %s
; DIFFERS @divergent: a wrong value in memory

;--- before.ll
; Not all lanes take the branch.
define amdgpu_kernel void @divergent(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %c = icmp ult i32 %tid, %u
  br i1 %c, label %then, label %end
then:
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  store i32 %m, ptr addrspace(1) %slot
  br label %end
end:
  
  ret void
}

;--- after.ll
define amdgpu_kernel void @divergent(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %c = icmp ult i32 %tid, %u
  br i1 %c, label %then, label %end
then:
  %m = add i32 -1, 0
  store i32 %m, ptr addrspace(1) %slot
  br label %end
end:
  
  ret void
}
