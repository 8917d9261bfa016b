; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @spares_all(
; CHECK-NEXT: ret void
define amdgpu_ps void @spares_all() {
  call void @llvm.amdgcn.kill(i1 true)
  ret void
}

; CHECK-LABEL: @kills_all(
; CHECK-NEXT: call void @llvm.amdgcn.kill(i1 false)
define amdgpu_ps void @kills_all() {
  call void @llvm.amdgcn.kill(i1 false)
  ret void
}

; CHECK-LABEL: @kills_some(
; CHECK-NEXT: %a = fcmp ogt float %x, 0.000000e+00
; CHECK-NEXT: call void @llvm.amdgcn.kill(i1 %a)
define amdgpu_ps void @kills_some(float %x) {
  %a = fcmp ogt float %x, 0.0
  call void @llvm.amdgcn.kill(i1 %a)
  ret void
}
