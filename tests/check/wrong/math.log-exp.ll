; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @half_denormal_as_zero: a wrong value in the result
; DIFFERS @minus_zero_as_negative: a wrong value in the result

;--- before.ll
define half @half_denormal_as_zero() {
  %r = call half @llvm.amdgcn.log.f16(half 0xH0001)
  ret half %r
}

define float @minus_zero_as_negative() {
  %r = call float @llvm.amdgcn.log.f32(float -0.0)
  ret float %r
}

;--- after.ll
define half @half_denormal_as_zero() {
  ret half 0xHFC00
}

define float @minus_zero_as_negative() {
  ret float 0x7FF8000000000000
}
