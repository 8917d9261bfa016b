; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @hardware_root(
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rsq.f32(float %x)
define float @hardware_root(float %x) {
  %s = call contract float @llvm.amdgcn.sqrt.f32(float %x)
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @hardware_root_double(
; CHECK-NEXT: %r = call contract double @llvm.amdgcn.rsq.f64(double %d)
define double @hardware_root_double(double %d) {
  %s = call contract double @llvm.amdgcn.sqrt.f64(double %d)
  %r = call contract double @llvm.amdgcn.rcp.f64(double %s)
  ret double %r
}

; CHECK-LABEL: @hardware_root_half(
; CHECK-NEXT: %r = call contract half @llvm.amdgcn.rsq.f16(half %h)
define half @hardware_root_half(half %h) {
  %s = call contract half @llvm.amdgcn.sqrt.f16(half %h)
  %r = call contract half @llvm.amdgcn.rcp.f16(half %s)
  ret half %r
}

; CHECK-LABEL: @half(
; CHECK-NEXT: %r = call contract half @llvm.amdgcn.rsq.f16(half %h)
define half @half(half %h) {
  %s = call contract half @llvm.sqrt.f16(half %h)
  %r = call contract half @llvm.amdgcn.rcp.f16(half %s)
  ret half %r
}

; CHECK-LABEL: @approximate(
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rsq.f32(float %x)
define float @approximate(float %x) {
  %s = call contract afn float @llvm.sqrt.f32(float %x)
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @one_ulp_flushed(
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rsq.f32(float %x)
define float @one_ulp_flushed(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %s = call contract float @llvm.sqrt.f32(float %x), !fpmath !{float 1.0}
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @one_ulp_no_denormal(
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rsq.f32(float %nx)
define float @one_ulp_no_denormal(float nofpclass(sub) %nx) {
  %s = call contract float @llvm.sqrt.f32(float %nx), !fpmath !{float 1.0}
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @shared_flags(
; CHECK-NEXT: %r = call nnan contract float @llvm.amdgcn.rsq.f32(float %x)
define float @shared_flags(float %x) {
  %s = call nnan nsz contract float @llvm.amdgcn.sqrt.f32(float %x)
  %r = call nnan ninf contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @behind_casts(
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rsq.f32(float %x)
define float @behind_casts(float %x) {
  %s = call contract float @llvm.amdgcn.sqrt.f32(float %x)
  %a = bitcast float %s to i32
  %t = bitcast i32 %a to float
  %r = call contract float @llvm.amdgcn.rcp.f32(float %t)
  ret float %r
}

; CHECK-LABEL: @one_ulp_denormal(
; CHECK-NEXT: %s = call contract float @llvm.sqrt.f32(float %x)
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
define float @one_ulp_denormal(float %x) {
  %s = call contract float @llvm.sqrt.f32(float %x), !fpmath !{float 1.0}
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @one_ulp_dynamic(
; CHECK-NEXT: %s = call contract float @llvm.sqrt.f32(float %x)
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
define float @one_ulp_dynamic(float %x) "denormal-fp-math"="dynamic,dynamic" {
  %s = call contract float @llvm.sqrt.f32(float %x), !fpmath !{float 1.0}
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @half_an_ulp(
; CHECK-NEXT: %s = call contract float @llvm.sqrt.f32(float %x)
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
define float @half_an_ulp(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %s = call contract float @llvm.sqrt.f32(float %x), !fpmath !{float 0.5}
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @precise(
; CHECK-NEXT: %s = call contract float @llvm.sqrt.f32(float %x)
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
define float @precise(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %s = call contract float @llvm.sqrt.f32(float %x)
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @double(
; CHECK-NEXT: %s = call contract afn double @llvm.sqrt.f64(double %d)
; CHECK-NEXT: %r = call contract double @llvm.amdgcn.rcp.f64(double %s)
define double @double(double %d) {
  %s = call contract afn double @llvm.sqrt.f64(double %d)
  %r = call contract double @llvm.amdgcn.rcp.f64(double %s)
  ret double %r
}

; CHECK-LABEL: @root_may_not_contract(
; CHECK-NEXT: %s = call float @llvm.amdgcn.sqrt.f32(float %x)
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
define float @root_may_not_contract(float %x) {
  %s = call float @llvm.amdgcn.sqrt.f32(float %x)
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @reciprocal_may_not_contract(
; CHECK-NEXT: %s = call contract float @llvm.amdgcn.sqrt.f32(float %x)
; CHECK-NEXT: %r = call float @llvm.amdgcn.rcp.f32(float %s)
define float @reciprocal_may_not_contract(float %x) {
  %s = call contract float @llvm.amdgcn.sqrt.f32(float %x)
  %r = call float @llvm.amdgcn.rcp.f32(float %s)
  ret float %r
}

; CHECK-LABEL: @root_used_again(
; CHECK-NEXT: %s = call contract float @llvm.amdgcn.sqrt.f32(float %x)
; CHECK-NEXT: %t = call contract float @llvm.amdgcn.rcp.f32(float %s)
; CHECK-NEXT: %r = fadd float %s, %t
define float @root_used_again(float %x) {
  %s = call contract float @llvm.amdgcn.sqrt.f32(float %x)
  %t = call contract float @llvm.amdgcn.rcp.f32(float %s)
  %r = fadd float %s, %t
  ret float %r
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: %s = call contract float @llvm.amdgcn.sqrt.f32(float %x)
; CHECK-NEXT: %r = call contract float @llvm.amdgcn.rcp.f32(float %s)
define float @strict(float %x) strictfp {
  %s = call contract float @llvm.amdgcn.sqrt.f32(float %x) strictfp
  %r = call contract float @llvm.amdgcn.rcp.f32(float %s) strictfp
  ret float %r
}
