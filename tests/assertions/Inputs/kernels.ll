; Each kernel adds up what it shuffles and stores that, unless it traps first.
target triple = "amdgcn-amd-amdhsa"

define internal i32 @from_neighbour(i32 %x) noinline convergent nounwind willreturn memory(none) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %other = xor i32 %lane, 1
  %address = shl i32 %other, 2
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  ret i32 %moved
}

; The index comes from the thread's id.
define amdgpu_kernel void @by_id(ptr addrspace(1) %out, i32 %count) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = xor i32 %id, 1
  %address = shl i32 %other, 2
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %id)
  %sum = add i32 %moved, 1
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}

; Only the first %count threads shuffle at first, and then all of them.
define amdgpu_kernel void @in_branch(ptr addrspace(1) %out, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %takes_part = icmp ult i32 %id, %count
  br i1 %takes_part, label %some, label %all
some:
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %id, i32 1055)
  br label %all
all:
  %first = phi i32 [ %moved, %some ], [ 0, %entry ]
  %second = call i32 @llvm.amdgcn.ds.swizzle(i32 %first, i32 2079)
  %sum = add i32 %second, 1
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @in_callee(ptr addrspace(1) %out, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %takes_part = icmp ult i32 %id, %count
  br i1 %takes_part, label %some, label %all
some:
  %moved = call i32 @from_neighbour(i32 %id) convergent nounwind willreturn memory(none)
  br label %all
all:
  %first = phi i32 [ %moved, %some ], [ 0, %entry ]
  %sum = add i32 %first, 1
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}

; Threads from %count on leave the loop one round early.
define amdgpu_kernel void @in_loop(ptr addrspace(1) %out, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %stays = icmp ult i32 %id, %count
  %rounds = select i1 %stays, i32 3, i32 2
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = phi i32 [ %id, %entry ], [ %sum, %loop ]
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %value, i32 1055)
  %sum = add i32 %moved, 1
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %rounds
  br i1 %again, label %loop, label %done
done:
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}

; Under full-waves this shuffle of a uniform value goes, but its promise still counts.
define amdgpu_kernel void @folded(ptr addrspace(1) %out, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %takes_part = icmp ult i32 %id, %count
  br i1 %takes_part, label %some, label %all
some:
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %count, i32 1055)
  br label %all
all:
  %first = phi i32 [ %moved, %some ], [ 1, %entry ]
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %first, ptr addrspace(1) %at
  ret void
}
