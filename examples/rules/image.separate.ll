; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @f(<8 x i32> inreg %image, i32 %x, i32 %y, ptr addrspace(1) %p) {
  %v0 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %v1 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 2, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  store volatile half %v0, ptr addrspace(1) %p
  store volatile half %v1, ptr addrspace(1) %p
  ret void
}
