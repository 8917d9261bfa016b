; RUN: %fold --only=word.spread -mcpu=gfx1100 %s | FileCheck %s
; RUN: wavefold --only=word.spread %s -o - | not grep mul
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @to_bytes(
; CHECK-NEXT: %1 = and i32 %x, 15
; CHECK-NEXT: %2 = call i32 @llvm.amdgcn.mul.u24.i32(i32 %1, i32 8454660)
; CHECK-NEXT: %3 = and i32 %2, 67372036
; CHECK-NEXT: %4 = shl i32 %3, 2
; CHECK-NEXT: %r = or disjoint i32 %4, %low
define i32 @to_bytes(i32 %x, i32 %low) {
  %s0 = shl i32 %x, 4
  %p0 = and i32 %s0, 16
  %s1 = shl i32 %x, 11
  %p1 = and i32 %s1, 4096
  %s2 = shl i32 %x, 18
  %p2 = and i32 %s2, 1048576
  %s3 = shl i32 %x, 25
  %p3 = and i32 %s3, 268435456
  %r.0 = or disjoint i32 %low, %p0
  %r.1 = or disjoint i32 %r.0, %p1
  %r.2 = or disjoint i32 %r.1, %p2
  %r = or disjoint i32 %r.2, %p3
  ret i32 %r
}

; CHECK-LABEL: @from_the_middle(
; CHECK: @llvm.amdgcn.mul.u24
; CHECK-NOT: or i32
define i32 @from_the_middle(i32 %x) {
  %s0 = ashr i32 %x, 16
  %p0 = and i32 1, %s0
  %s1 = ashr i32 %x, 9
  %p1 = and i32 256, %s1
  %s2 = ashr i32 %x, 2
  %p2 = and i32 65536, %s2
  %s3 = shl i32 %x, 5
  %p3 = and i32 16777216, %s3
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r = or i32 %r.1, %p3
  ret i32 %r
}

; CHECK-LABEL: @pairs_of_bits(
; CHECK: @llvm.amdgcn.mul.u24
; CHECK-NOT: or i32
define i32 @pairs_of_bits(i32 %x) {
  %p0 = and i32 %x, 3
  %s1 = shl i32 %x, 8
  %p1 = and i32 %s1, 3072
  %s2 = shl i32 %x, 16
  %p2 = and i32 %s2, 3145728
  %r.0 = or i32 %p0, %p1
  %r = or i32 %r.0, %p2
  ret i32 %r
}

; Bit 24 is too high for a factor, so it comes from the addend.
; CHECK-LABEL: @gathered(
; CHECK: @llvm.amdgcn.mul.u24.i32(i32 %1, i32 2113664)
; CHECK-NEXT: add i32 %2, %1
; CHECK-NOT: or i32
define i32 @gathered(i32 %x) {
  %p0 = and i32 %x, 1
  %s1 = lshr i32 %x, 7
  %p1 = and i32 %s1, 2
  %s2 = lshr i32 %x, 14
  %p2 = and i32 %s2, 4
  %s3 = lshr i32 %x, 21
  %p3 = and i32 %s3, 8
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r = or i32 %r.1, %p3
  ret i32 %r
}

; CHECK-LABEL: @gathered_signs(
; CHECK: @llvm.amdgcn.mul.u24
; CHECK-NOT: or i32
define i32 @gathered_signs(i32 %x) {
  %s0 = lshr i32 %x, 7
  %p0 = and i32 %s0, 1
  %s1 = lshr i32 %x, 14
  %p1 = and i32 %s1, 2
  %s2 = lshr i32 %x, 21
  %p2 = and i32 %s2, 4
  %s3 = lshr i32 %x, 28
  %p3 = and i32 %s3, 8
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r = or i32 %r.1, %p3
  ret i32 %r
}

; CHECK-LABEL: @from_a_byte(
; CHECK: @llvm.amdgcn.mul.u24
; CHECK-NOT: or i32
define i32 @from_a_byte(i8 %b) {
  %x = sext i8 %b to i32
  %p0 = and i32 %x, 16
  %s1 = shl i32 %x, 7
  %p1 = and i32 %s1, 4096
  %s2 = shl i32 %x, 14
  %p2 = and i32 %s2, 1048576
  %s3 = shl i32 %x, 21
  %p3 = and i32 %s3, 268435456
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r = or i32 %r.1, %p3
  ret i32 %r
}

; CHECK-LABEL: @into_a_half(
; CHECK: @llvm.amdgcn.mul.u24
; CHECK-NOT: or i16
define i16 @into_a_half(i16 %x) {
  %p0 = and i16 %x, 1
  %s1 = shl i16 %x, 4
  %p1 = and i16 %s1, 32
  %s2 = shl i16 %x, 8
  %p2 = and i16 %s2, 1024
  %s3 = shl i16 %x, 12
  %p3 = and i16 %s3, 32768
  %r.0 = or i16 %p0, %p1
  %r.1 = or i16 %r.0, %p2
  %r = or i16 %r.1, %p3
  ret i16 %r
}

; The copies of all eight would overlap.
; CHECK-LABEL: @eight_bits(
; CHECK-COUNT-2: @llvm.amdgcn.mul.u24
define i32 @eight_bits(i32 %x) {
  %p0 = and i32 %x, 1
  %s1 = shl i32 %x, 3
  %p1 = and i32 %s1, 16
  %s2 = shl i32 %x, 6
  %p2 = and i32 %s2, 256
  %s3 = shl i32 %x, 9
  %p3 = and i32 %s3, 4096
  %s4 = shl i32 %x, 12
  %p4 = and i32 %s4, 65536
  %s5 = shl i32 %x, 15
  %p5 = and i32 %s5, 1048576
  %s6 = shl i32 %x, 18
  %p6 = and i32 %s6, 16777216
  %s7 = shl i32 %x, 21
  %p7 = and i32 %s7, 268435456
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r.2 = or i32 %r.1, %p3
  %r.3 = or i32 %r.2, %p4
  %r.4 = or i32 %r.3, %p5
  %r.5 = or i32 %r.4, %p6
  %r = or i32 %r.5, %p7
  ret i32 %r
}

; CHECK-LABEL: @from_anywhere(
; CHECK: %x0 = lshr i32 %x, %base
; CHECK-NOT: lshr i32 %x,
; CHECK: @llvm.amdgcn.mul.u24
define i32 @from_anywhere(i32 %x, i32 %n) {
  %base = and i32 %n, 28
  %x0 = lshr i32 %x, %base
  %n1 = or disjoint i32 %base, 1
  %x1 = lshr i32 %x, %n1
  %n2 = or disjoint i32 %base, 2
  %x2 = lshr i32 %x, %n2
  %n3 = or disjoint i32 %base, 3
  %x3 = lshr i32 %x, %n3
  %s0 = shl i32 %x0, 4
  %p0 = and i32 %s0, 16
  %s1 = shl i32 %x1, 12
  %p1 = and i32 %s1, 4096
  %s2 = shl i32 %x2, 20
  %p2 = and i32 %s2, 1048576
  %s3 = shl i32 %x3, 28
  %p3 = and i32 %s3, 268435456
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r = or i32 %r.1, %p3
  ret i32 %r
}

; CHECK-LABEL: @from_anywhere_by_sums(
; CHECK: %x0 = ashr i32 %x, %n0
; CHECK-NOT: ashr
; CHECK: @llvm.amdgcn.mul.u24
define i32 @from_anywhere_by_sums(i32 %x, i32 %n) {
  %base = and i32 %n, 28
  %n0 = add i32 %base, -1
  %x0 = ashr i32 %x, %n0
  %x1 = ashr i32 %x, %base
  %n2 = add i32 %base, 1
  %x2 = ashr i32 %x, %n2
  %n3 = add i32 %base, 2
  %x3 = ashr i32 %x, %n3
  %s0 = shl i32 %x0, 4
  %p0 = and i32 %s0, 16
  %s1 = shl i32 %x1, 12
  %p1 = and i32 %s1, 4096
  %s2 = shl i32 %x2, 20
  %p2 = and i32 %s2, 1048576
  %s3 = shl i32 %x3, 28
  %p3 = and i32 %s3, 268435456
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r = or i32 %r.1, %p3
  ret i32 %r
}

; CHECK-LABEL: @uniform(
; CHECK: mul i32 %1, 8454660
define i32 @uniform(i32 inreg %x) {
  %s0 = shl i32 %x, 4
  %p0 = and i32 %s0, 16
  %s1 = shl i32 %x, 11
  %p1 = and i32 %s1, 4096
  %s2 = shl i32 %x, 18
  %p2 = and i32 %s2, 1048576
  %s3 = shl i32 %x, 25
  %p3 = and i32 %s3, 268435456
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r = or i32 %r.1, %p3
  ret i32 %r
}

; CHECK-LABEL: @near_miss_overlap(
; CHECK-NOT: mul
; CHECK: {{^}}declare
define i32 @near_miss_overlap(i32 %x) {
  %p0 = and i32 %x, 7
  %s1 = shl i32 %x, 2
  %p1 = and i32 %s1, 224
  %s2 = shl i32 %x, 4
  %p2 = and i32 %s2, 7168
  %r.0 = or i32 %p0, %p1
  %r = or i32 %r.0, %p2
  ret i32 %r
}

define i32 @near_miss_far_apart(i32 %x) {
  %s0 = shl i32 %x, 1
  %p0 = and i32 %s0, 2
  %s1 = shl i32 %x, 28
  %p1 = and i32 %s1, 536870912
  %r = or i32 %p0, %p1
  ret i32 %r
}

define i32 @near_miss_two_sources(i32 %x, i32 %y) {
  %s0 = shl i32 %x, 4
  %p0 = and i32 %s0, 16
  %s1 = shl i32 %y, 11
  %p1 = and i32 %s1, 4096
  %r = or i32 %p0, %p1
  ret i32 %r
}

define i32 @near_miss_whole_bytes(i32 %x) {
  %s0 = shl i32 %x, 8
  %p0 = and i32 %s0, 65280
  %s1 = shl i32 %x, 16
  %p1 = and i32 %s1, 16711680
  %s2 = shl i32 %x, 24
  %p2 = and i32 %s2, -16777216
  %r.0 = or i32 %p0, %p1
  %r = or i32 %r.0, %p2
  ret i32 %r
}

define i32 @near_miss_no_shorter(i32 %x) {
  %p0 = and i32 %x, 1
  %s1 = shl i32 %x, 7
  %p1 = and i32 %s1, 256
  %r = or i32 %p0, %p1
  ret i32 %r
}

define i32 @near_miss_pieces_stay(i32 %x, ptr addrspace(1) %out) {
  %s0 = shl i32 %x, 4
  %p0 = and i32 %s0, 16
  %s1 = shl i32 %x, 11
  %p1 = and i32 %s1, 4096
  %r = or i32 %p0, %p1
  store i32 %p1, ptr addrspace(1) %out
  ret i32 %r
}

define i32 @near_miss_copies_of_the_sign(i8 %b) {
  %x = sext i8 %b to i32
  %s0 = shl i32 %x, 5
  %p0 = and i32 %s0, 4096
  %s1 = shl i32 %x, 12
  %p1 = and i32 %s1, 1048576
  %r = or i32 %p0, %p1
  ret i32 %r
}

define i32 @near_miss_other_amounts(i32 %x, i32 %n, i32 %m) {
  %x0 = lshr i32 %x, %n
  %x1 = lshr i32 %x, %m
  %s0 = shl i32 %x0, 4
  %p0 = and i32 %s0, 16
  %s1 = shl i32 %x1, 12
  %p1 = and i32 %s1, 4096
  %r = or i32 %p0, %p1
  ret i32 %r
}

define <4 x i8> @near_miss_taken_apart(i32 %x) {
  %s0 = shl i32 %x, 7
  %p0 = and i32 %s0, 384
  %s1 = shl i32 %x, 21
  %p1 = and i32 %s1, 25165824
  %word = or i32 %p0, %p1
  %r = bitcast i32 %word to <4 x i8>
  ret <4 x i8> %r
}
