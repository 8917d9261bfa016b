; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx1250 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; tanh, and the bfloat forms of the other functions.

; CHECK-LABEL: @tanh_poison(
; CHECK-NEXT: ret float poison
define float @tanh_poison() {
  %r = call float @llvm.amdgcn.tanh.f32(float poison)
  ret float %r
}

; CHECK-LABEL: @tanh_undef(
; CHECK-NEXT: ret bfloat 0xR7FC0
define bfloat @tanh_undef() {
  %r = call bfloat @llvm.amdgcn.tanh.bf16(bfloat undef)
  ret bfloat %r
}

; CHECK-LABEL: @tanh_variable(
; CHECK-NEXT: %r = call half @llvm.amdgcn.tanh.f16(half %h)
define half @tanh_variable(half %h) {
  %r = call half @llvm.amdgcn.tanh.f16(half %h)
  ret half %r
}

; CHECK-LABEL: @sqrt_stays(
; CHECK-NEXT: %r = call bfloat @llvm.amdgcn.sqrt.bf16(bfloat %b)
define bfloat @sqrt_stays(bfloat %b) {
  %r = call bfloat @llvm.amdgcn.sqrt.bf16(bfloat %b)
  ret bfloat %r
}

; CHECK-LABEL: @rcp(
; CHECK-NEXT: ret bfloat 0xR3F00
define bfloat @rcp() {
  %r = call bfloat @llvm.amdgcn.rcp.bf16(bfloat 2.0)
  ret bfloat %r
}

; CHECK-LABEL: @rcp_denormal(
; CHECK-NEXT: %r = call bfloat @llvm.amdgcn.rcp.bf16(bfloat 0xR0040)
define bfloat @rcp_denormal() {
  %r = call bfloat @llvm.amdgcn.rcp.bf16(bfloat 0xR0040)
  ret bfloat %r
}

; CHECK-LABEL: @log(
; CHECK-NEXT: ret bfloat 0xRFF80
define bfloat @log() {
  %r = call bfloat @llvm.amdgcn.log.bf16(bfloat 0.0)
  ret bfloat %r
}

; CHECK-LABEL: @exp2(
; CHECK-NEXT: ret bfloat 0xR3F80
define bfloat @exp2() {
  %r = call bfloat @llvm.amdgcn.exp2.bf16(bfloat 0.0)
  ret bfloat %r
}

; CHECK-LABEL: @rsq(
; CHECK-NEXT: %r = call contract bfloat @llvm.amdgcn.rsq.bf16(bfloat %b)
define bfloat @rsq(bfloat %b) {
  %s = call contract bfloat @llvm.amdgcn.sqrt.bf16(bfloat %b)
  %r = call contract bfloat @llvm.amdgcn.rcp.bf16(bfloat %s)
  ret bfloat %r
}
