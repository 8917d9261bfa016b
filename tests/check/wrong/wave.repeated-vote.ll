; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @divergent: a wrong value in memory

;--- before.ll
; Fewer lanes take the second vote.
define amdgpu_kernel void @divergent(ptr addrspace(1) %out, i32 %u) {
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

;--- after.ll
define amdgpu_kernel void @divergent(ptr addrspace(1) %out, i32 %u) {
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
  %r = add i32 %a, %a
  store i32 %r, ptr addrspace(1) %slot
  br label %end
end:
  
  ret void
}
