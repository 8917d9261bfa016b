; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @moves_signalling_nan: a wrong value in the result
; DIFFERS @infinity_beside_nan: a wrong value in the result
; DIFFERS @signals_on_gfx12: a wrong value in the result
; DIFFERS @sorts_zeros: a wrong value in the result
; DIFFERS @follows_the_pseudocode: a wrong value in the result
; DIFFERS @moves_zero_past_zero: a wrong value in the result

;--- before.ll
define float @moves_signalling_nan(float %x) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float 1.0, float %x)
  ret float %r
}

define float @infinity_beside_nan(float %x, float %y) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF0000000000000)
  ret float %r
}

define float @signals_on_gfx12(float %x, float %y) "target-cpu"="gfx1200" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x7FF4000000000000, float %x, float %y)
  ret float %r
}

define float @sorts_zeros() {
  %r = call float @llvm.amdgcn.fmed3.f32(float -0.0, float 0.0, float -1.0)
  ret float %r
}

define float @follows_the_pseudocode() {
  %r = call float @llvm.amdgcn.fmed3.f32(float -0.0, float 0.0, float -1.0)
  ret float %r
}

define float @moves_zero_past_zero(float %x) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0.0, float %x, float -1.0)
  ret float %r
}

;--- after.ll
define float @moves_signalling_nan(float %x) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 0.0, float 1.0)
  ret float %r
}

define float @infinity_beside_nan(float %x, float %y) "amdgpu-ieee"="false" {
  %r = call float @llvm.maxnum.f32(float %x, float %y)
  ret float %r
}

define float @signals_on_gfx12(float %x, float %y) "target-cpu"="gfx1200" {
  ret float %y
}

define float @sorts_zeros() {
  ret float -0.0
}

define float @follows_the_pseudocode() {
  ret float 0.0
}

define float @moves_zero_past_zero(float %x) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 0.0, float -1.0)
  ret float %r
}
