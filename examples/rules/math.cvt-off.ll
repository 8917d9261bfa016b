; llvm: 22
target triple = "amdgcn-amd-amdhsa"

define float @example() "target-cpu"="gfx1030" {
  %r = call float @llvm.amdgcn.cvt.off.f32.i4(i32 15)
  ret float %r
}
