; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @example(<8 x i32> inreg %img, i32 %x, i32 %y, float %u) {
  %data = insertelement <4 x float> zeroinitializer, float %u, i32 0
  call void @llvm.amdgcn.image.store.2d(<4 x float> %data, i32 15, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  ret void
}
