; The sum of one lane's signalling NaN may come out quiet.
; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx942 %s | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK: fmul
define amdgpu_cs void @f(ptr addrspace(1) inreg %out) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %is_first = icmp eq i32 %lane, 0
  br i1 %is_first, label %alone, label %exit
alone:
  %sum = call reassoc float @llvm.amdgcn.wave.reduce.fadd.f32(float 0x7FF0000020000000, i32 0)
  store float %sum, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}
