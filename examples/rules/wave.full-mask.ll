; flags: -mcpu=gfx1100 --assume=wave-aligned
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %out) {
  %active = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 %active, i32 0)
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 1, ptr addrspace(1) %p
  ret void
}
