; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @enabled_source: poison in a side effect
; DIFFERS @one_bit_a_source: poison in a side effect

;--- before.ll
define amdgpu_ps void @enabled_source(float %x, float %y, float %z) {
  call void @llvm.amdgcn.exp.f32(i32 0, i32 5, float %x, float %y, float %z, float 1.0, i1 true, i1 true)
  ret void
}

define amdgpu_ps void @one_bit_a_source(<2 x half> %v, <2 x half> %w) {
  call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 12, <2 x half> %v, <2 x half> %w, i1 true, i1 true)
  ret void
}

;--- after.ll
define amdgpu_ps void @enabled_source(float %x, float %y, float %z) {
  call void @llvm.amdgcn.exp.f32(i32 0, i32 5, float %x, float %y, float poison, float poison, i1 true, i1 true)
  ret void
}

define amdgpu_ps void @one_bit_a_source(<2 x half> %v, <2 x half> %w) {
  call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 12, <2 x half> %v, <2 x half> poison, i1 true, i1 true)
  ret void
}
