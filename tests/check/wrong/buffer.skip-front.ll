; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @format: a wrong value in the result
; DIFFERS @swizzled: a wrong value in the result
; DIFFERS @wraps: a wrong value in the result
; DIFFERS @second_half_on_gfx9: a wrong value in the result

;--- before.ll
define amdgpu_ps float @format(<4 x i32> inreg %buf) {
  %p = call <2 x float> @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buf, i32 16, i32 0, i32 0)
  %v = extractelement <2 x float> %p, i32 1
  ret float %v
}

define amdgpu_ps float @swizzled(<4 x i32> inreg %buf) {
  %p = call <2 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 8)
  %v = extractelement <2 x float> %p, i32 1
  ret float %v
}

define amdgpu_ps float @wraps(<4 x i32> inreg %buf) "wavefold-assume"="no-buffer-range" {
  %p = call <2 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 -4, i32 0, i32 0)
  %r = extractelement <2 x float> %p, i32 1
  ret float %r
}

define i16 @second_half_on_gfx9(<4 x i32> inreg %buf) "target-cpu"="gfx900" "wavefold-assume"="no-buffer-range" {
  %p = call <2 x i16> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 4092, i32 0, i32 0)
  %r = extractelement <2 x i16> %p, i32 1
  ret i16 %r
}

;--- after.ll
define amdgpu_ps float @format(<4 x i32> inreg %buf) {
  %v = call float @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buf, i32 20, i32 0, i32 0)
  ret float %v
}

define amdgpu_ps float @swizzled(<4 x i32> inreg %buf) {
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 20, i32 0, i32 8)
  ret float %v
}

define amdgpu_ps float @wraps(<4 x i32> inreg %buf) "wavefold-assume"="no-buffer-range" {
  %r = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  ret float %r
}

define i16 @second_half_on_gfx9(<4 x i32> inreg %buf) "target-cpu"="gfx900" "wavefold-assume"="no-buffer-range" {
  %r = call i16 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 4094, i32 0, i32 0)
  ret i16 %r
}
