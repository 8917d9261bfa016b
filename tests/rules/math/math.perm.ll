; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @bytes(
; CHECK-NEXT: ret i32 -2012129980
define i32 @bytes() {
  %r = call i32 @llvm.amdgcn.perm(i32 u0x11223344, i32 u0x55667788, i32 u0x00070304)
  ret i32 %r
}

; CHECK-LABEL: @signs(
; CHECK-NEXT: ret i32 -16776961
define i32 @signs() {
  %r = call i32 @llvm.amdgcn.perm(i32 u0x80000000, i32 u0x00008000, i32 u0x0B0A0908)
  ret i32 %r
}

; CHECK-LABEL: @fixed_bytes(
; CHECK-NEXT: ret i32 65535
define i32 @fixed_bytes(i32 %i, i32 %j) {
  %r = call i32 @llvm.amdgcn.perm(i32 %i, i32 %j, i32 u0x0C0C0DFF)
  ret i32 %r
}

; CHECK-LABEL: @unselected_variable(
; CHECK-NEXT: ret i32 17459
define i32 @unselected_variable(i32 %i) {
  %r = call i32 @llvm.amdgcn.perm(i32 u0x11223344, i32 %i, i32 u0x0C0C0405)
  ret i32 %r
}

; CHECK-LABEL: @unselected_poison(
; CHECK-NEXT: ret i32 5
define i32 @unselected_poison() {
  %r = call i32 @llvm.amdgcn.perm(i32 poison, i32 5, i32 u0x0C0C0C00)
  ret i32 %r
}

; CHECK-LABEL: @poison_selector(
; CHECK-NEXT: ret i32 poison
define i32 @poison_selector(i32 %i, i32 %j) {
  %r = call i32 @llvm.amdgcn.perm(i32 %i, i32 %j, i32 poison)
  ret i32 %r
}

; CHECK-LABEL: @selected_variable(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.perm(i32 1, i32 %i, i32 8)
define i32 @selected_variable(i32 %i) {
  %r = call i32 @llvm.amdgcn.perm(i32 1, i32 %i, i32 8)
  ret i32 %r
}

; CHECK-LABEL: @variable_selector(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.perm(i32 1, i32 2, i32 %i)
define i32 @variable_selector(i32 %i) {
  %r = call i32 @llvm.amdgcn.perm(i32 1, i32 2, i32 %i)
  ret i32 %r
}
