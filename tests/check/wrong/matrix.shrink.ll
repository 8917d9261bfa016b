; REQUIRES: llvm-22
; RUN: %differs -mcpu=gfx950 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @drops_registers_in_use: a wrong value in the result

;--- before.ll
define <4 x float> @drops_registers_in_use(i32 %i, i32 %j, <8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc) {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v8i32.v8i32(<8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc, i32 2, i32 0, i32 0, i32 %i, i32 0, i32 %j)
  ret <4 x float> %r
}

;--- after.ll
define <4 x float> @drops_registers_in_use(i32 %i, i32 %j, <8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc) {
  %a = shufflevector <8 x i32> %a8, <8 x i32> zeroinitializer, <6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 8>
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v6i32.v8i32(<6 x i32> %a, <8 x i32> %b8, <4 x float> %acc, i32 2, i32 0, i32 0, i32 %i, i32 0, i32 %j)
  ret <4 x float> %r
}
