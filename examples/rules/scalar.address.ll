; flags: -mcpu=gfx1100 --assume=offset32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %u) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %i = add i32 %tid, %u
  %index = sext i32 %i to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %out, i64 %index
  store i32 1, ptr addrspace(1) %p
  ret void
}
