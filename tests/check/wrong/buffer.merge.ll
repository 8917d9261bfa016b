; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @across_a_store: a wrong value in the result

;--- before.ll
define amdgpu_ps float @across_a_store(<4 x i32> inreg %buf, float %u) {
  %p = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(float %u, <4 x i32> %buf, i32 4, i32 0, i32 0)
  %q = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 4, i32 0, i32 0)
  %v = fsub float %p, %q
  ret float %v
}

;--- after.ll
define amdgpu_ps float @across_a_store(<4 x i32> inreg %buf, float %u) {
  %both = call <2 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  %p = extractelement <2 x float> %both, i32 0
  call void @llvm.amdgcn.raw.buffer.store(float %u, <4 x i32> %buf, i32 4, i32 0, i32 0)
  %q = extractelement <2 x float> %both, i32 1
  %v = fsub float %p, %q
  ret float %v
}
