; flags: -mcpu=gfx1100 --assume=wave-aligned
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %out) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %tid, i32 0)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
