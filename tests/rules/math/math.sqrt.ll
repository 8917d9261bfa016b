; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @half(
; CHECK-NEXT: %r = call nnan half @llvm.sqrt.f16(half noundef %h)
define half @half(half %h) {
  %r = call nnan half @llvm.amdgcn.sqrt.f16(half noundef %h)
  ret half %r
}

; CHECK-LABEL: @sqrt_poison(
; CHECK-NEXT: ret float poison
define float @sqrt_poison() {
  %r = call float @llvm.amdgcn.sqrt.f32(float poison)
  ret float %r
}

; CHECK-LABEL: @sqrt_undef(
; CHECK-NEXT: ret double 0x7FF8000000000000
define double @sqrt_undef() {
  %r = call double @llvm.amdgcn.sqrt.f64(double undef)
  ret double %r
}

; CHECK-LABEL: @rsq_poison(
; CHECK-NEXT: ret half poison
define half @rsq_poison() {
  %r = call half @llvm.amdgcn.rsq.f16(half poison)
  ret half %r
}

; CHECK-LABEL: @rsq_undef(
; CHECK-NEXT: ret float 0x7FF8000000000000
define float @rsq_undef() {
  %r = call float @llvm.amdgcn.rsq.f32(float undef)
  ret float %r
}

; CHECK-LABEL: @float(
; CHECK-NEXT: %r = call float @llvm.amdgcn.sqrt.f32(float %x)
define float @float(float %x) {
  %r = call float @llvm.amdgcn.sqrt.f32(float %x)
  ret float %r
}

; CHECK-LABEL: @double(
; CHECK-NEXT: %r = call double @llvm.amdgcn.sqrt.f64(double %d)
define double @double(double %d) {
  %r = call double @llvm.amdgcn.sqrt.f64(double %d)
  ret double %r
}

; CHECK-LABEL: @half_rsq(
; CHECK-NEXT: %r = call half @llvm.amdgcn.rsq.f16(half %h)
define half @half_rsq(half %h) {
  %r = call half @llvm.amdgcn.rsq.f16(half %h)
  ret half %r
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: %r = call half @llvm.amdgcn.sqrt.f16(half %h)
define half @strict(half %h) strictfp {
  %r = call half @llvm.amdgcn.sqrt.f16(half %h) strictfp
  ret half %r
}
