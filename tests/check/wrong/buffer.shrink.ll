; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @closes_a_hole: a wrong value in the result
; DIFFERS @below_a_dword: a wrong value in the result

;--- before.ll
define amdgpu_ps float @closes_a_hole(<4 x i32> inreg %buf, i32 %x) {
  %p = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %x, i32 0, i32 0)
  %v = extractelement <4 x float> %p, i32 2
  ret float %v
}

define i16 @below_a_dword(<4 x i32> inreg %buf) "wavefold-assume"="no-buffer-range" {
  %p = call <2 x i16> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  %r = extractelement <2 x i16> %p, i32 0
  ret i16 %r
}

;--- after.ll
define amdgpu_ps float @closes_a_hole(<4 x i32> inreg %buf, i32 %x) {
  %p = call <2 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %x, i32 0, i32 0)
  %v = extractelement <2 x float> %p, i32 1
  ret float %v
}

define i16 @below_a_dword(<4 x i32> inreg %buf) "wavefold-assume"="no-buffer-range" {
  %r = call i16 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  ret i16 %r
}
