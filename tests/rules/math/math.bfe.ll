; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @unsigned(
; CHECK-NEXT: [[LOW:%.*]] = lshr i32 %i, 8
; CHECK-NEXT: %r = and i32 [[LOW]], 15
define i32 @unsigned(i32 %i) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 8, i32 4)
  ret i32 %r
}

; CHECK-LABEL: @signed(
; CHECK-NEXT: [[HIGH:%.*]] = shl i32 %i, 20
; CHECK-NEXT: %r = ashr i32 [[HIGH]], 28
define i32 @signed(i32 %i) {
  %r = call i32 @llvm.amdgcn.sbfe.i32(i32 %i, i32 8, i32 4)
  ret i32 %r
}

; CHECK-LABEL: @at_bottom(
; CHECK-NEXT: %r = and i32 %i, 31
define i32 @at_bottom(i32 %i) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 32, i32 37)
  ret i32 %r
}

; CHECK-LABEL: @at_top(
; CHECK-NEXT: %r = lshr i32 %i, 24
define i32 @at_top(i32 %i) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 24, i32 8)
  ret i32 %r
}

; CHECK-LABEL: @past_top(
; CHECK-NEXT: %r = ashr i32 %i, 30
define i32 @past_top(i32 %i) {
  %r = call i32 @llvm.amdgcn.sbfe.i32(i32 %i, i32 30, i32 5)
  ret i32 %r
}

; CHECK-LABEL: @constant(
; CHECK-NEXT: ret i32 -1
define i32 @constant() {
  %r = call i32 @llvm.amdgcn.sbfe.i32(i32 240, i32 4, i32 4)
  ret i32 %r
}

; CHECK-LABEL: @wide(
; CHECK-NEXT: %r = lshr i64 %l, 33
define i64 @wide(i64 %l) {
  %r = call i64 @llvm.amdgcn.ubfe.i64(i64 %l, i32 97, i32 40)
  ret i64 %r
}

; CHECK-LABEL: @no_width(
; CHECK-NEXT: ret i32 0
define i32 @no_width(i32 %i, i32 %j) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 %j, i32 32)
  ret i32 %r
}

; CHECK-LABEL: @reduces_offset(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 1, i32 %j)
define i32 @reduces_offset(i32 %i, i32 %j) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 33, i32 %j)
  ret i32 %r
}

; CHECK-LABEL: @reduces_width(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sbfe.i32(i32 %i, i32 %j, i32 31)
define i32 @reduces_width(i32 %i, i32 %j) {
  %r = call i32 @llvm.amdgcn.sbfe.i32(i32 %i, i32 %j, i32 -1)
  ret i32 %r
}

; CHECK-LABEL: @undef_source(
; CHECK-NEXT: ret i32 0
define i32 @undef_source(i32 %i, i32 %j) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 undef, i32 %i, i32 %j)
  ret i32 %r
}

; CHECK-LABEL: @poison_offset(
; CHECK-NEXT: ret i32 poison
define i32 @poison_offset(i32 %i, i32 %j) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 poison, i32 %j)
  ret i32 %r
}

; CHECK-LABEL: @uniform_beside_shift(
; CHECK-NEXT: shl
; CHECK-NEXT: lshr
; CHECK-NEXT: and
define i32 @uniform_beside_shift(i32 %j, i32 inreg %ui) {
  %a = shl i32 %j, 3
  %t = call i32 @llvm.amdgcn.ubfe.i32(i32 %ui, i32 1, i32 3)
  %r = add i32 %a, %t
  ret i32 %r
}

; CHECK-LABEL: @divergent_beside_shift(
; CHECK-NEXT: %a = shl i32 %j, 3
; CHECK-NEXT: %t = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 1, i32 3)
; CHECK-NEXT: %r = add i32 %a, %t
define i32 @divergent_beside_shift(i32 %i, i32 %j) {
  %a = shl i32 %j, 3
  %t = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 1, i32 3)
  %r = add i32 %a, %t
  ret i32 %r
}

; CHECK-LABEL: @shared_by_bit_logic(
; CHECK-NEXT: %a = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 3, i32 3)
; CHECK-NEXT: %t = and i32 %a, 1
; CHECK-NEXT: %r = xor i32 %a, %t
define i32 @shared_by_bit_logic(i32 %i) {
  %a = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 3, i32 3)
  %t = and i32 %a, 1
  %r = xor i32 %a, %t
  ret i32 %r
}

; CHECK-LABEL: @variable_offset(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 %j, i32 31)
define i32 @variable_offset(i32 %i, i32 %j) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 %j, i32 31)
  ret i32 %r
}

; CHECK-LABEL: @variable_width(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sbfe.i32(i32 %i, i32 0, i32 %j)
define i32 @variable_width(i32 %i, i32 %j) {
  %r = call i32 @llvm.amdgcn.sbfe.i32(i32 %i, i32 0, i32 %j)
  ret i32 %r
}
