; flags: -mcpu=gfx1100 --assume=wave-aligned
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(4) %scales) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %row = call i32 @llvm.amdgcn.workitem.id.y()
  %q = getelementptr i32, ptr addrspace(4) %scales, i32 %row
  %scale = load i32, ptr addrspace(4) %q
  %r = mul i32 %scale, %tid
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %r
  store i32 1, ptr addrspace(1) %p
  ret void
}
