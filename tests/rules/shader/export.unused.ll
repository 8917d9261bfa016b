; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @holes(
; CHECK-NEXT: call void @llvm.amdgcn.exp.f32(i32 0, i32 5, float noundef %x, float poison, float %z, float poison, i1 true, i1 true)
define amdgpu_ps void @holes(float %x, float %y, float %z) {
  %a = fadd float %x, %y
  call void @llvm.amdgcn.exp.f32(i32 0, i32 5, float noundef %x, float noundef %a, float %z, float undef, i1 true, i1 true)
  ret void
}

; CHECK-LABEL: @nothing_enabled(
; CHECK-NEXT: call void @llvm.amdgcn.exp.f32(i32 0, i32 0, float poison, float poison, float poison, float poison, i1 true, i1 true)
define amdgpu_ps void @nothing_enabled(float %x, float %y, float %z) {
  call void @llvm.amdgcn.exp.f32(i32 0, i32 0, float %x, float %y, float %z, float 1.0, i1 true, i1 true)
  ret void
}

; CHECK-LABEL: @row(
; CHECK-NEXT: call void @llvm.amdgcn.exp.row.i32(i32 12, i32 2, i32 poison, i32 %j, i32 poison, i32 poison, i1 true, i32 0)
define amdgpu_vs void @row(i32 %i, i32 %j, i32 %n) "target-cpu"="gfx1100" {
  call void @llvm.amdgcn.exp.row.i32(i32 12, i32 2, i32 %i, i32 %j, i32 %n, i32 1, i1 true, i32 0)
  ret void
}

; CHECK-LABEL: @compressed_low(
; CHECK-NEXT: call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 3, <2 x half> %v, <2 x half> poison, i1 true, i1 true)
define amdgpu_ps void @compressed_low(<2 x half> %v, <2 x half> %w) {
  call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 3, <2 x half> %v, <2 x half> %w, i1 true, i1 true)
  ret void
}

; CHECK-LABEL: @compressed_high(
; CHECK-NEXT: call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 8, <2 x half> poison, <2 x half> %w, i1 true, i1 true)
define amdgpu_ps void @compressed_high(<2 x half> %v, <2 x half> %w) {
  call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 8, <2 x half> %v, <2 x half> %w, i1 true, i1 true)
  ret void
}

; CHECK-LABEL: @compressed_one_bit_each(
; CHECK-NEXT: call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 6, <2 x half> %v, <2 x half> %w, i1 true, i1 true)
define amdgpu_ps void @compressed_one_bit_each(<2 x half> %v, <2 x half> %w) {
  call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 6, <2 x half> %v, <2 x half> %w, i1 true, i1 true)
  ret void
}

; CHECK-LABEL: @all_enabled(
; CHECK-NEXT: call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %x, float %y, float %z, float 1.000000e+00, i1 true, i1 true)
define amdgpu_ps void @all_enabled(float %x, float %y, float %z) {
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %x, float %y, float %z, float 1.0, i1 true, i1 true)
  ret void
}
