; flags: -mcpu=gfx1150
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @example(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %red = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %green = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %sum = fadd float %red, %green
  ret float %sum
}
