; RUN: wavefold -mcpu=gfx900 %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @integers(
; CHECK-NEXT: (i32 1, i32 %x, i32 31)
define i64 @integers(i32 %x) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 1, i32 %x, i32 31)
  ret i64 %r
}

; CHECK-LABEL: @floats(
; CHECK-NEXT: amdgcn.fcmp
define i64 @floats(float %x) {
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float 1.0, float 1.0, i32 32)
  ret i64 %r
}
