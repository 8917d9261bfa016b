; RUN: %fold -mcpu=gfx1100 --only=wave.ballot %s | FileCheck %s --check-prefixes=CHECK,W32
; RUN: %fold -mcpu=gfx900 --only=wave.ballot %s | FileCheck %s --check-prefixes=CHECK,W64

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @false(
; CHECK-NEXT: ret i64 0
define i64 @false() {
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 false)
  ret i64 %r
}

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret i64 poison
define i64 @poison() {
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 poison)
  ret i64 %r
}

; CHECK-LABEL: @true(
; CHECK-NEXT: ballot.i{{32|64}}(i1 true)
define i64 @true() {
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  ret i64 %r
}

; CHECK-LABEL: @width(
; W32-NEXT: ballot.i32(i1 %c)
; W32-NEXT: %r = zext i32 %1 to i64
; W64-NEXT: ballot.i64(i1 %c)
define i64 @width(i1 %c) {
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  ret i64 %r
}
