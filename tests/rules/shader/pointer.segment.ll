; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @shared_null(
; CHECK-NEXT: ret i1 false
define i1 @shared_null() {
  %r = call i1 @llvm.amdgcn.is.shared(ptr null)
  ret i1 %r
}

; CHECK-LABEL: @private_null(
; CHECK-NEXT: ret i1 false
define i1 @private_null() {
  %r = call i1 @llvm.amdgcn.is.private(ptr null)
  ret i1 %r
}

; CHECK-LABEL: @shared_poison(
; CHECK-NEXT: ret i1 poison
define i1 @shared_poison() {
  %r = call i1 @llvm.amdgcn.is.shared(ptr poison)
  ret i1 %r
}

; CHECK-LABEL: @private_undef(
; CHECK-NEXT: ret i1 undef
define i1 @private_undef() {
  %r = call i1 @llvm.amdgcn.is.private(ptr undef)
  ret i1 %r
}

; CHECK-LABEL: @variable(
; CHECK-NEXT: %r = call i1 @llvm.amdgcn.is.shared(ptr %p)
define i1 @variable(ptr %p) {
  %r = call i1 @llvm.amdgcn.is.shared(ptr %p)
  ret i1 %r
}
