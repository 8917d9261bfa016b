; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @example(<8 x i32> inreg %img, i32 %x, i32 %y, <4 x half> %hv) {
  %data = fpext <4 x half> %hv to <4 x float>
  call void @llvm.amdgcn.image.store.2d(<4 x float> %data, i32 15, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  ret void
}
