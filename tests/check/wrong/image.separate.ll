; RUN: %differs -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s
; DIFFERS @guards_another_coordinate: a wrong value in memory

;--- before.ll
define amdgpu_ps void @guards_another_coordinate(<8 x i32> inreg %image, i32 %x, i32 %y, ptr addrspace(1) %p) {
  %v0 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %v1 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 2, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  store volatile half %v0, ptr addrspace(1) %p
  store volatile half %v1, ptr addrspace(1) %p
  ret void
}

;--- after.ll
define amdgpu_ps void @guards_another_coordinate(<8 x i32> inreg %image, i32 %x, i32 %y, ptr addrspace(1) %p) {
  %v0 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %guarded = call i32 asm "", "=v,0"(i32 %y)
  %v1 = call half @llvm.amdgcn.image.load.2d.f16.i32(i32 2, i32 %guarded, i32 %y, <8 x i32> %image, i32 0, i32 0)
  store volatile half %v0, ptr addrspace(1) %p
  store volatile half %v1, ptr addrspace(1) %p
  ret void
}
