; RUN: %fold -mcpu=gfx1100 --only=wave.uniform-vote,wave.ballot %s | FileCheck %s
; RUN: %fold -mcpu=gfx900 --only=wave.uniform-vote %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @any(
; CHECK-NEXT: %c = icmp
; CHECK-NEXT: ret i1 %c
define i1 @any(i32 %x, i32 inreg %u) {
  %c = icmp slt i32 %u, 0
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %any = icmp ne i64 %r, 0
  ret i1 %any
}

; CHECK-LABEL: @none(
; CHECK-NEXT: %c = icmp
; CHECK-NEXT: %any = xor i1 %c, true
define i1 @none(i32 %x, i32 inreg %u) {
  %c = icmp slt i32 %u, 0
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %any = icmp eq i64 %r, 0
  ret i1 %any
}

; CHECK-LABEL: @divergent(
; CHECK: ballot
define i1 @divergent(i32 %x, i32 inreg %u) {
  %c = icmp slt i32 %x, 0
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %any = icmp ne i64 %r, 0
  ret i1 %any
}

; CHECK-LABEL: @other_test(
; CHECK: ballot
define i1 @other_test(i32 %x, i32 inreg %u) {
  %c = icmp slt i32 %u, 0
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %any = icmp eq i64 %r, 1
  ret i1 %any
}

; CHECK-LABEL: @compare(
; CHECK-NEXT: %1 = icmp ult i32 %u, 9
; CHECK-NEXT: ret i1 %1
define i1 @compare(i32 %x, i32 inreg %u) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %u, i32 9, i32 36)
  %any = icmp ne i64 %r, 0
  ret i1 %any
}

; CHECK-LABEL: @too_few_bits(
; CHECK-NEXT: amdgcn.icmp
define i1 @too_few_bits(i32 %x, i32 inreg %u) {
  %r = call i16 @llvm.amdgcn.icmp.i16.i32(i32 %u, i32 9, i32 36)
  %any = icmp ne i16 %r, 0
  ret i1 %any
}

; CHECK-LABEL: @truth_values(
; CHECK-NEXT: %c = icmp
; CHECK-NEXT: ret i1 %c
define i1 @truth_values(i32 inreg %u) {
  %c = icmp slt i32 %u, 0
  %r = call i64 @llvm.amdgcn.icmp.i64.i1(i1 %c, i1 false, i32 32)
  %none = icmp eq i64 %r, 0
  ret i1 %none
}
