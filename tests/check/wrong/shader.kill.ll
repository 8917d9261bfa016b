; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @drops_a_real_kill: a wrong value in a side effect

;--- before.ll
define amdgpu_ps void @drops_a_real_kill(float %x, i1 %c) {
  call void @llvm.amdgcn.kill(i1 %c)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %x, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}

;--- after.ll
define amdgpu_ps void @drops_a_real_kill(float %x, i1 %c) {
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %x, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
