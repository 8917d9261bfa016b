; RUN: %fold -mcpu=gfx1201 --only=lane.unused-old %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @dpp(
; CHECK-NEXT: update.dpp.i32(i32 poison, i32 %x,
define i32 @dpp(i32 %x, i32 %old, i32 inreg %u) {
  %dead = add i32 %old, 1
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 noundef %dead, i32 %x, i32 273, i32 15, i32 15, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @rows(
; CHECK: (i32 %old,
define i32 @rows(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %x, i32 273, i32 7, i32 15, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @banks(
; CHECK: (i32 %old,
define i32 @banks(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %x, i32 273, i32 15, i32 14, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @unbounded(
; CHECK: (i32 %old,
define i32 @unbounded(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %x, i32 273, i32 15, i32 15, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @fetch_inactive(
; CHECK: (i32 poison,
define i32 @fetch_inactive(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.permlane16(i32 %old, i32 %x, i32 %u, i32 7, i1 true, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @bounded(
; CHECK: (i32 poison,
define i32 @bounded(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.permlanex16(i32 %old, i32 %x, i32 %u, i32 7, i1 false, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @neither(
; CHECK: (i32 %old,
define i32 @neither(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.permlane16(i32 %old, i32 %x, i32 %u, i32 7, i1 false, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @variable(
; CHECK: (i32 poison,
define i32 @variable(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.permlane16.var(i32 %old, i32 %x, i32 %x, i1 false, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @variable_across(
; CHECK: (i32 poison,
define i32 @variable_across(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.permlanex16.var(i32 %old, i32 %x, i32 %x, i1 true, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @variable_neither(
; CHECK: (i32 %old,
define i32 @variable_neither(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.permlane16.var(i32 %old, i32 %x, i32 %x, i1 false, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @between_arguments(
; CHECK-NEXT: (i32 %old,
define amdgpu_kernel void @between_arguments(ptr addrspace(1) %out, i32 %old, i32 %x) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %x, i32 273, i32 15, i32 15, i1 true)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @last_argument(
; CHECK-NEXT: (i32 poison,
define amdgpu_kernel void @last_argument(ptr addrspace(1) %out, i32 %x, i32 %old) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %x, i32 273, i32 15, i32 15, i1 true)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
