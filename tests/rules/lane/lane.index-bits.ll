; RUN: %fold -mcpu=gfx1100 --only=lane.index-bits %s | FileCheck %s --check-prefixes=CHECK,W32
; RUN: %fold -mcpu=gfx900 --only=lane.index-bits %s | FileCheck %s --check-prefixes=CHECK,W64
; RUN: %fold --only=lane.index-bits %s | FileCheck %s --check-prefixes=CHECK,W64

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @constant(
; W32: (i32 %x, i32 4)
; W64: (i32 %x, i32 36)
define i32 @constant(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 100)
  ret i32 %r
}

; CHECK-LABEL: @writelane(
; CHECK-NEXT: writelane.i32(i32 7, i32 %u, i32 %x)
define i32 @writelane(i32 %x, i32 inreg %u) {
  %n = and i32 %u, 63
  %r = call i32 @llvm.amdgcn.writelane(i32 7, i32 %n, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @five_bits(
; W32-NEXT: (i32 %x, i32 %u)
; W64: (i32 %x, i32 %n)
define i32 @five_bits(i32 %x, i32 inreg %u) {
  %n = and i32 %u, 31
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @four_bits(
; CHECK: (i32 %x, i32 %n)
define i32 @four_bits(i32 %x, i32 inreg %u) {
  %n = and i32 %u, 15
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @high_bits(
; CHECK-NEXT: readlane.i32(i32 %x, i32 %u)
define i32 @high_bits(i32 %x, i32 inreg %u) {
  %a = or i32 %u, 64
  %b = xor i32 %a, 128
  %c = add i32 256, %b
  %d = sub i32 %c, 64
  %e = mul i32 %d, 65
  %n = urem i32 %e, 64
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @negated(
; CHECK: (i32 %x, i32 %n)
define i32 @negated(i32 %x, i32 inreg %u) {
  %n = sub i32 64, %u
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @odd_remainder(
; W32-NEXT: (i32 %x, i32 %u)
; W64: (i32 %x, i32 %n)
define i32 @odd_remainder(i32 %x, i32 inreg %u) {
  %n = urem i32 %u, 96
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @only_high_bits(
; CHECK-NEXT: (i32 %x, i32 0)
define i32 @only_high_bits(i32 %x, i32 inreg %u) {
  %n = shl i32 %u, 6
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @byte(
; CHECK-NEXT: readlane.i32(i32 %x, i32 %u)
define i32 @byte(i32 %x, i32 inreg %u) {
  %b = trunc i32 %u to i8
  %n = sext i8 %b to i32
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @nibble(
; CHECK: (i32 %x, i32 %n)
define i32 @nibble(i32 %x, i32 inreg %u) {
  %b = trunc i32 %u to i4
  %n = zext i4 %b to i32
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @from_address(
; CHECK-NEXT: readlane.i32(i32 %x, i32 %u)
define i32 @from_address(i32 %x, i32 inreg %u) {
  %a = shl i32 %u, 2
  %m = and i32 %a, 252
  %n = lshr i32 %m, 2
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @shifted_too_far(
; CHECK: (i32 %x, i32 %n)
define i32 @shifted_too_far(i32 %x, i32 inreg %u) {
  %a = shl i32 %u, 28
  %n = lshr i32 %a, 28
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; Without the mask the sum may wrap.
; CHECK-LABEL: @inner_mask(
; CHECK-NEXT: %n = add i32 %u, 1
define i32 @inner_mask(i32 %x, i32 inreg %u) {
  %m = and i32 %u, 63
  %n = add nuw nsw i32 %m, 1
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @inner_constant(
; CHECK-NEXT: %n = and i32 %u, 7
define i32 @inner_constant(i32 %x, i32 inreg %u) {
  %n = and i32 %u, 4103
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @selected(
; CHECK: select i1 %c, i32 1, i32 2
define i32 @selected(i32 %x, i32 inreg %u) {
  %c = icmp slt i32 %u, 0
  %n = select i1 %c, i32 129, i32 130
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @shared(
; CHECK: %n = add i32 %m, 1
; CHECK-NEXT: (i32 %x, i32 %n)
define i32 @shared(i32 %x, i32 inreg %u) {
  %m = and i32 %u, 63
  %n = add i32 %m, 1
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  %s = add i32 %r, %n
  ret i32 %s
}

; CHECK-LABEL: @unreachable(
; CHECK: (i32 %x, i32 %n)
define i32 @unreachable(i32 %x, i32 inreg %u) {
  ret i32 0
dead:
  %n = and i32 %m, 63
  %m = or i32 %n, 64
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 %n)
  ret i32 %r
}
