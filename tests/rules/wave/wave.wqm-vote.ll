; RUN: %fold -mcpu=gfx1100 --only=wave.wqm-vote %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @true(
; CHECK-NEXT: ret i1 true
define i1 @true() {
  %r = call i1 @llvm.amdgcn.wqm.vote(i1 true)
  ret i1 %r
}

; CHECK-LABEL: @false(
; CHECK-NEXT: ret i1 false
define i1 @false() {
  %r = call i1 @llvm.amdgcn.wqm.vote(i1 false)
  ret i1 %r
}

; CHECK-LABEL: @uniform(
; CHECK: ret i1 %c
define i1 @uniform(i32 inreg %u) {
  %c = trunc i32 %u to i1
  %r = call i1 @llvm.amdgcn.wqm.vote(i1 %c)
  ret i1 %r
}

; CHECK-LABEL: @divergent(
; CHECK-NEXT: wqm.vote
define i1 @divergent(i1 %c) {
  %r = call i1 @llvm.amdgcn.wqm.vote(i1 %c)
  ret i1 %r
}
