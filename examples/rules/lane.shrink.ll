; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f(<4 x i32> %v) {
  %r = call <4 x i32> @llvm.amdgcn.readfirstlane(<4 x i32> %v)
  %z = extractelement <4 x i32> %r, i32 2
  ret i32 %z
}
