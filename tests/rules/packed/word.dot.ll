; RUN: %fold --only=word.dot -mcpu=gfx1100 %s | FileCheck %s
; RUN: %fold --only=word.dot -mcpu=gfx942 %s | FileCheck %s --check-prefix=OLD
; RUN: wavefold --only=word.dot -mcpu=gfx900 %s -o - | not grep 'amdgcn.*dot'
; RUN: wavefold --only=word.dot -mcpu=gfx1100 -mattr=-dot7-insts %s -o - | not grep 'amdgcn.*dot'
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @unsigned_bytes(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.udot4(i32 %{{a|b}}, i32 %{{a|b}}, i32 %c, i1 false)
define i32 @unsigned_bytes(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t0 = mul i32 %a0, %b0
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t1 = mul i32 %b1, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2 = mul i32 %a2, %b2
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = zext i8 %b3.8 to i32
  %t3 = mul i32 %b3, %a3
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

; OLD-LABEL: @signed_bytes(
; OLD-NEXT: %r = call i32 @llvm.amdgcn.sdot4(
; CHECK-LABEL: @signed_bytes(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sudot4(i1 true,
define i32 @signed_bytes(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = sext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = sext i8 %b0.8 to i32
  %t0 = mul i32 %a0, %b0
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = sext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = sext i8 %b1.8 to i32
  %t1 = mul i32 %b1, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = sext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = sext i8 %b2.8 to i32
  %t2 = mul i32 %a2, %b2
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = sext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = sext i8 %b3.8 to i32
  %t3 = mul i32 %b3, %a3
  %low = add i32 %t0, %t1
  %high = add i32 %t3, %t2
  %all = add i32 %high, %low
  %r = add i32 %c, %all
  ret i32 %r
}

; OLD-LABEL: @mixed_bytes(
; OLD-NOT: call
; CHECK-LABEL: @mixed_bytes(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sudot4(
define i32 @mixed_bytes(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = sext i8 %b0.8 to i32
  %t0 = mul i32 %a0, %b0
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = sext i8 %b1.8 to i32
  %t1 = mul i32 %b1, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = sext i8 %b2.8 to i32
  %t2 = mul i32 %a2, %b2
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = sext i8 %b3.8 to i32
  %t3 = mul i32 %b3, %a3
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

; Small unsigned numbers are signed ones too.
; OLD-LABEL: @high_nibbles(
; OLD: sdot4(
; CHECK-LABEL: @high_nibbles(
; CHECK: lshr i32 %a, 4
; CHECK: and i32 %1, 252645135
; CHECK: sudot4(
define i32 @high_nibbles(i32 %a, i32 %b, i32 %c) {
  %a0.at = lshr i32 %a, 4
  %a0 = and i32 %a0.at, 15
  %b0.8 = trunc i32 %b to i8
  %b0 = sext i8 %b0.8 to i32
  %t0 = mul i32 %a0, %b0
  %a1.at = lshr i32 %a, 12
  %a1 = and i32 %a1.at, 15
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = sext i8 %b1.8 to i32
  %t1 = mul i32 %b1, %a1
  %a2.at = lshr i32 %a, 20
  %a2 = and i32 %a2.at, 15
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = sext i8 %b2.8 to i32
  %t2 = mul i32 %a2, %b2
  %a3.at = lshr i32 %a, 28
  %a3 = and i32 %a3.at, 15
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = sext i8 %b3.8 to i32
  %t3 = mul i32 %b3, %a3
  %r.0 = add i32 %t0, %t1
  %r.1 = add i32 %r.0, %t2
  %r = add i32 %r.1, %t3
  ret i32 %r
}

; CHECK-LABEL: @products_in_halves(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sudot4(
define i32 @products_in_halves(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = sext i8 %a0.8 to i16
  %b0.8 = trunc i32 %b to i8
  %b0 = sext i8 %b0.8 to i16
  %t0.narrow = mul i16 %a0, %b0
  %t0 = sext i16 %t0.narrow to i32
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = sext i8 %a1.8 to i16
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = sext i8 %b1.8 to i16
  %t1.narrow = mul i16 %b1, %a1
  %t1 = sext i16 %t1.narrow to i32
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = sext i8 %a2.8 to i16
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = sext i8 %b2.8 to i16
  %t2.narrow = mul i16 %a2, %b2
  %t2 = sext i16 %t2.narrow to i32
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = sext i8 %a3.8 to i16
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = sext i8 %b3.8 to i16
  %t3.narrow = mul i16 %b3, %a3
  %t3 = sext i16 %t3.narrow to i32
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

; CHECK-LABEL: @unsigned_nibbles(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.udot8(
define i32 @unsigned_nibbles(i32 %a, i32 %b, i32 %c) {
  %a0.at = lshr i32 %a, 0
  %a0 = and i32 %a0.at, 15
  %b0.at = lshr i32 %b, 0
  %b0 = and i32 %b0.at, 15
  %t0 = mul i32 %a0, %b0
  %a1.at = lshr i32 %a, 4
  %a1 = and i32 %a1.at, 15
  %b1.at = lshr i32 %b, 4
  %b1 = and i32 %b1.at, 15
  %t1 = mul i32 %b1, %a1
  %a2.at = lshr i32 %a, 8
  %a2 = and i32 %a2.at, 15
  %b2.at = lshr i32 %b, 8
  %b2 = and i32 %b2.at, 15
  %t2 = mul i32 %a2, %b2
  %a3.at = lshr i32 %a, 12
  %a3 = and i32 %a3.at, 15
  %b3.at = lshr i32 %b, 12
  %b3 = and i32 %b3.at, 15
  %t3 = mul i32 %b3, %a3
  %a4.at = lshr i32 %a, 16
  %a4 = and i32 %a4.at, 15
  %b4.at = lshr i32 %b, 16
  %b4 = and i32 %b4.at, 15
  %t4 = mul i32 %a4, %b4
  %a5.at = lshr i32 %a, 20
  %a5 = and i32 %a5.at, 15
  %b5.at = lshr i32 %b, 20
  %b5 = and i32 %b5.at, 15
  %t5 = mul i32 %b5, %a5
  %a6.at = lshr i32 %a, 24
  %a6 = and i32 %a6.at, 15
  %b6.at = lshr i32 %b, 24
  %b6 = and i32 %b6.at, 15
  %t6 = mul i32 %a6, %b6
  %a7.at = lshr i32 %a, 28
  %a7 = and i32 %a7.at, 15
  %b7.at = lshr i32 %b, 28
  %b7 = and i32 %b7.at, 15
  %t7 = mul i32 %b7, %a7
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r.3 = add i32 %r.2, %t3
  %r.4 = add i32 %r.3, %t4
  %r.5 = add i32 %r.4, %t5
  %r.6 = add i32 %r.5, %t6
  %r = add i32 %r.6, %t7
  ret i32 %r
}

; CHECK-LABEL: @signed_nibbles(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sudot8(
define i32 @signed_nibbles(i32 %a, i32 %b, i32 %c) {
  %a0.at = shl i32 %a, 28
  %a0 = ashr i32 %a0.at, 28
  %b0.at = shl i32 %b, 28
  %b0 = ashr i32 %b0.at, 28
  %t0 = mul i32 %a0, %b0
  %a1.at = shl i32 %a, 24
  %a1 = ashr i32 %a1.at, 28
  %b1.at = shl i32 %b, 24
  %b1 = ashr i32 %b1.at, 28
  %t1 = mul i32 %b1, %a1
  %a2.at = shl i32 %a, 20
  %a2 = ashr i32 %a2.at, 28
  %b2.at = shl i32 %b, 20
  %b2 = ashr i32 %b2.at, 28
  %t2 = mul i32 %a2, %b2
  %a3.at = shl i32 %a, 16
  %a3 = ashr i32 %a3.at, 28
  %b3.at = shl i32 %b, 16
  %b3 = ashr i32 %b3.at, 28
  %t3 = mul i32 %b3, %a3
  %a4.at = shl i32 %a, 12
  %a4 = ashr i32 %a4.at, 28
  %b4.at = shl i32 %b, 12
  %b4 = ashr i32 %b4.at, 28
  %t4 = mul i32 %a4, %b4
  %a5.at = shl i32 %a, 8
  %a5 = ashr i32 %a5.at, 28
  %b5.at = shl i32 %b, 8
  %b5 = ashr i32 %b5.at, 28
  %t5 = mul i32 %b5, %a5
  %a6.at = shl i32 %a, 4
  %a6 = ashr i32 %a6.at, 28
  %b6.at = shl i32 %b, 4
  %b6 = ashr i32 %b6.at, 28
  %t6 = mul i32 %a6, %b6
  %a7.at = shl i32 %a, 0
  %a7 = ashr i32 %a7.at, 28
  %b7.at = shl i32 %b, 0
  %b7 = ashr i32 %b7.at, 28
  %t7 = mul i32 %b7, %a7
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r.3 = add i32 %r.2, %t3
  %r.4 = add i32 %r.3, %t4
  %r.5 = add i32 %r.4, %t5
  %r.6 = add i32 %r.5, %t6
  %r = add i32 %r.6, %t7
  ret i32 %r
}

; CHECK-LABEL: @three_weights(
; CHECK-NEXT: @llvm.amdgcn.udot4(i32 %a, i32 1939021, i32 %c
define i32 @three_weights(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %t0 = mul i32 %a0, 77
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %t1 = mul i32 150, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %t2 = mul i32 %a2, 29
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r = add i32 %r.1, %t2
  ret i32 %r
}

; CHECK-LABEL: @signed_weights(
; CHECK-NEXT: sudot4(i1 true, i32 %a, i1 true, i32 -2147154945
define i32 @signed_weights(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = sext i8 %a0.8 to i32
  %t0 = mul i32 %a0, -1
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = sext i8 %a1.8 to i32
  %t1 = mul i32 3, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = sext i8 %a2.8 to i32
  %t2 = mul i32 %a2, 5
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = sext i8 %a3.8 to i32
  %t3 = mul i32 -128, %a3
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

; CHECK-LABEL: @bytes_alone(
; CHECK-NEXT: @llvm.amdgcn.sad.u8(i32 %a, i32 0, i32 %c)
define i32 @bytes_alone(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %r.0 = add i32 %c, %a0
  %r.1 = add i32 %r.0, %a1
  %r.2 = add i32 %r.1, %a2
  %r = add i32 %r.2, %a3
  ret i32 %r
}

; CHECK-LABEL: @reduced(
; CHECK-COUNT-2: udot4(
; CHECK-NEXT: ret
define i32 @reduced(<8 x i8> %a, <8 x i8> %b) {
  %x = zext <8 x i8> %a to <8 x i32>
  %y = zext <8 x i8> %b to <8 x i32>
  %terms = mul <8 x i32> %x, %y
  %r = call i32 @llvm.vector.reduce.add(<8 x i32> %terms)
  ret i32 %r
}

; CHECK-LABEL: @near_miss_three_products(
; CHECK-NOT: call i32 @llvm.amdgcn.
; CHECK: {{^}}declare
define i32 @near_miss_three_products(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t0 = mul i32 %a0, %b0
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t1 = mul i32 %b1, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2 = mul i32 %a2, %b2
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r = add i32 %r.1, %t2
  ret i32 %r
}

define i32 @near_miss_crossed(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t0 = mul i32 %a0, %b1
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t1 = mul i32 %b0, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2 = mul i32 %a2, %b2
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = zext i8 %b3.8 to i32
  %t3 = mul i32 %b3, %a3
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

define i32 @near_miss_products_wrap(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i16
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i16
  %t0.narrow = mul i16 %a0, %b0
  %t0 = sext i16 %t0.narrow to i32
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i16
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i16
  %t1.narrow = mul i16 %b1, %a1
  %t1 = sext i16 %t1.narrow to i32
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i16
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i16
  %t2.narrow = mul i16 %a2, %b2
  %t2 = sext i16 %t2.narrow to i32
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i16
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = zext i8 %b3.8 to i16
  %t3.narrow = mul i16 %b3, %a3
  %t3 = sext i16 %t3.narrow to i32
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

define i32 @near_miss_weight_too_large(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %t0 = mul i32 %a0, 77
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %t1 = mul i32 300, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %t2 = mul i32 %a2, 290
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %t3 = mul i32 3, %a3
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

define i32 @near_miss_weights_of_both_kinds(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %t0 = mul i32 %a0, -1
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %t1 = mul i32 200, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %t2 = mul i32 %a2, 29
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %t3 = mul i32 3, %a3
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

define i32 @near_miss_product_stays(i32 %a, i32 %b, i32 %c, ptr addrspace(1) %out) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t0 = mul i32 %a0, %b0
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t1 = mul i32 %b1, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2 = mul i32 %a2, %b2
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = zext i8 %b3.8 to i32
  %t3 = mul i32 %b3, %a3
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  store i32 %t1, ptr addrspace(1) %out
  ret i32 %r
}

define i32 @near_miss_fourth_may_be_poison(<4 x i8> %a) {
  %b0 = extractelement <4 x i8> %a, i32 0
  %w0 = zext i8 %b0 to i32
  %t0 = mul i32 %w0, 77
  %b1 = extractelement <4 x i8> %a, i32 1
  %w1 = zext i8 %b1 to i32
  %t1 = mul i32 %w1, 150
  %b2 = extractelement <4 x i8> %a, i32 2
  %w2 = zext i8 %b2 to i32
  %t2 = mul i32 %w2, 29
  %r.0 = add i32 %t0, %t1
  %r = add i32 %r.0, %t2
  ret i32 %r
}

define i32 @near_miss_uniform(i32 inreg %a, i32 inreg %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t0 = mul i32 %a0, %b0
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t1 = mul i32 %b1, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2 = mul i32 %a2, %b2
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = zext i8 %b3.8 to i32
  %t3 = mul i32 %b3, %a3
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}
