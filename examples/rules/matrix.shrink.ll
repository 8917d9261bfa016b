; llvm: 22
target triple = "amdgcn-amd-amdhsa"

define <4 x float> @example(i32 %i, i32 %j, <8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc) "target-cpu"="gfx950" {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v8i32.v8i32(<8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc, i32 0, i32 4, i32 0, i32 %i, i32 0, i32 %j)
  ret <4 x float> %r
}
