; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
; RUN: %prove --all-change -mcpu=gfx1100 %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @sums_in_place(
; CHECK-NOT: or i32 %low
; CHECK: ret i32
define i32 @sums_in_place(i32 %x, i32 %y) {
  %b0 = and i32 %y, u0xff
  %s0 = add i32 %x, %b0
  %r0 = and i32 %s0, u0xff
  %b1 = and i32 %y, u0xff00
  %s1 = add i32 %x, %b1
  %r1 = and i32 %s1, u0xff00
  %b2 = and i32 %y, u0xff0000
  %s2 = add i32 %x, %b2
  %r2 = and i32 %s2, u0xff0000
  %b3 = and i32 %y, u0xff000000
  %s3 = add i32 %x, %b3
  %r3 = and i32 %s3, u0xff000000
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @near_miss_carry_comes_in(
; CHECK: %r = or i32 %low, %high
define i32 @near_miss_carry_comes_in(i32 %x, i32 %y) {
  %b0 = and i32 %y, u0xff
  %s0 = add i32 %x, %b0
  %r0 = and i32 %s0, u0xff
  %b1 = and i32 %y, u0xff80
  %s1 = add i32 %x, %b1
  %r1 = and i32 %s1, u0xff00
  %b2 = and i32 %y, u0xff8000
  %s2 = add i32 %x, %b2
  %r2 = and i32 %s2, u0xff0000
  %b3 = and i32 %y, u0xff800000
  %s3 = add i32 %x, %b3
  %r3 = and i32 %s3, u0xff000000
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @saturated(
; CHECK: @llvm.uadd.sat.v2i16
define i32 @saturated(i32 %x, i32 %y) {
  %a0.down = lshr i32 %x, 0
  %a0 = and i32 %a0.down, 255
  %b0.down = lshr i32 %y, 0
  %b0 = and i32 %b0.down, 255
  %d0 = add i32 %a0, %b0
  %s0 = call i32 @llvm.umin.i32(i32 %d0, i32 255)
  %r0 = shl i32 %s0, 0
  %a1.down = lshr i32 %x, 8
  %a1 = and i32 %a1.down, 255
  %b1.down = lshr i32 %y, 8
  %b1 = and i32 %b1.down, 255
  %d1 = add i32 %a1, %b1
  %s1 = call i32 @llvm.umin.i32(i32 %d1, i32 255)
  %r1 = shl i32 %s1, 8
  %a2.down = lshr i32 %x, 16
  %a2 = and i32 %a2.down, 255
  %b2.down = lshr i32 %y, 16
  %b2 = and i32 %b2.down, 255
  %d2 = add i32 %a2, %b2
  %s2 = call i32 @llvm.umin.i32(i32 %d2, i32 255)
  %r2 = shl i32 %s2, 16
  %a3.down = lshr i32 %x, 24
  %a3 = and i32 %a3.down, 255
  %b3.down = lshr i32 %y, 24
  %b3 = and i32 %b3.down, 255
  %d3 = add i32 %a3, %b3
  %s3 = call i32 @llvm.umin.i32(i32 %d3, i32 255)
  %r3 = shl i32 %s3, 24
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @near_miss_other_limit(
; CHECK: %r = or i32 %low, %high
define i32 @near_miss_other_limit(i32 %x, i32 %y) {
  %a0.down = lshr i32 %x, 0
  %a0 = and i32 %a0.down, 255
  %b0.down = lshr i32 %y, 0
  %b0 = and i32 %b0.down, 255
  %d0 = add i32 %a0, %b0
  %s0 = call i32 @llvm.umin.i32(i32 %d0, i32 254)
  %r0 = shl i32 %s0, 0
  %a1.down = lshr i32 %x, 8
  %a1 = and i32 %a1.down, 255
  %b1.down = lshr i32 %y, 8
  %b1 = and i32 %b1.down, 255
  %d1 = add i32 %a1, %b1
  %s1 = call i32 @llvm.umin.i32(i32 %d1, i32 254)
  %r1 = shl i32 %s1, 8
  %a2.down = lshr i32 %x, 16
  %a2 = and i32 %a2.down, 255
  %b2.down = lshr i32 %y, 16
  %b2 = and i32 %b2.down, 255
  %d2 = add i32 %a2, %b2
  %s2 = call i32 @llvm.umin.i32(i32 %d2, i32 254)
  %r2 = shl i32 %s2, 16
  %a3.down = lshr i32 %x, 24
  %a3 = and i32 %a3.down, 255
  %b3.down = lshr i32 %y, 24
  %b3 = and i32 %b3.down, 255
  %d3 = add i32 %a3, %b3
  %s3 = call i32 @llvm.umin.i32(i32 %d3, i32 254)
  %r3 = shl i32 %s3, 24
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @saturated_by_select(
; CHECK: @llvm.ssub.sat.v2i16
define i32 @saturated_by_select(i32 %x, i32 %y) {
  %a0.up = shl i32 %x, 24
  %a0 = ashr i32 %a0.up, 24
  %b0.up = shl i32 %y, 24
  %b0 = ashr i32 %b0.up, 24
  %d0 = sub i32 %a0, %b0
  %c0 = icmp sgt i32 %d0, 127
  %m0 = call i32 @llvm.smax.i32(i32 %d0, i32 -128)
  %s0 = select i1 %c0, i32 127, i32 %m0
  %k0 = and i32 %s0, 255
  %r0 = shl i32 %k0, 0
  %a1.up = shl i32 %x, 16
  %a1 = ashr i32 %a1.up, 24
  %b1.up = shl i32 %y, 16
  %b1 = ashr i32 %b1.up, 24
  %d1 = sub i32 %a1, %b1
  %c1 = icmp sgt i32 %d1, 127
  %m1 = call i32 @llvm.smax.i32(i32 %d1, i32 -128)
  %s1 = select i1 %c1, i32 127, i32 %m1
  %k1 = and i32 %s1, 255
  %r1 = shl i32 %k1, 8
  %a2.up = shl i32 %x, 8
  %a2 = ashr i32 %a2.up, 24
  %b2.up = shl i32 %y, 8
  %b2 = ashr i32 %b2.up, 24
  %d2 = sub i32 %a2, %b2
  %c2 = icmp sgt i32 %d2, 127
  %m2 = call i32 @llvm.smax.i32(i32 %d2, i32 -128)
  %s2 = select i1 %c2, i32 127, i32 %m2
  %k2 = and i32 %s2, 255
  %r2 = shl i32 %k2, 16
  %a3.up = shl i32 %x, 0
  %a3 = ashr i32 %a3.up, 24
  %b3.up = shl i32 %y, 0
  %b3 = ashr i32 %b3.up, 24
  %d3 = sub i32 %a3, %b3
  %c3 = icmp sgt i32 %d3, 127
  %m3 = call i32 @llvm.smax.i32(i32 %d3, i32 -128)
  %s3 = select i1 %c3, i32 127, i32 %m3
  %k3 = and i32 %s3, 255
  %r3 = shl i32 %k3, 24
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @near_miss_other_threshold(
; CHECK: %r = or i32 %low, %high
define i32 @near_miss_other_threshold(i32 %x, i32 %y) {
  %a0.up = shl i32 %x, 24
  %a0 = ashr i32 %a0.up, 24
  %b0.up = shl i32 %y, 24
  %b0 = ashr i32 %b0.up, 24
  %d0 = sub i32 %a0, %b0
  %c0 = icmp sgt i32 %d0, 128
  %m0 = call i32 @llvm.smax.i32(i32 %d0, i32 -128)
  %s0 = select i1 %c0, i32 127, i32 %m0
  %k0 = and i32 %s0, 255
  %r0 = shl i32 %k0, 0
  %a1.up = shl i32 %x, 16
  %a1 = ashr i32 %a1.up, 24
  %b1.up = shl i32 %y, 16
  %b1 = ashr i32 %b1.up, 24
  %d1 = sub i32 %a1, %b1
  %c1 = icmp sgt i32 %d1, 128
  %m1 = call i32 @llvm.smax.i32(i32 %d1, i32 -128)
  %s1 = select i1 %c1, i32 127, i32 %m1
  %k1 = and i32 %s1, 255
  %r1 = shl i32 %k1, 8
  %a2.up = shl i32 %x, 8
  %a2 = ashr i32 %a2.up, 24
  %b2.up = shl i32 %y, 8
  %b2 = ashr i32 %b2.up, 24
  %d2 = sub i32 %a2, %b2
  %c2 = icmp sgt i32 %d2, 128
  %m2 = call i32 @llvm.smax.i32(i32 %d2, i32 -128)
  %s2 = select i1 %c2, i32 127, i32 %m2
  %k2 = and i32 %s2, 255
  %r2 = shl i32 %k2, 16
  %a3.up = shl i32 %x, 0
  %a3 = ashr i32 %a3.up, 24
  %b3.up = shl i32 %y, 0
  %b3 = ashr i32 %b3.up, 24
  %d3 = sub i32 %a3, %b3
  %c3 = icmp sgt i32 %d3, 128
  %m3 = call i32 @llvm.smax.i32(i32 %d3, i32 -128)
  %s3 = select i1 %c3, i32 127, i32 %m3
  %k3 = and i32 %s3, 255
  %r3 = shl i32 %k3, 24
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @distance(
; CHECK-NOT: or i32 %low
; CHECK: ret i32
define i32 @distance(i32 %x, i32 %y) {
  %a0.down = lshr i32 %x, 0
  %a0 = and i32 %a0.down, 255
  %b0.down = lshr i32 %y, 0
  %b0 = and i32 %b0.down, 255
  %c0 = icmp ugt i32 %a0, %b0
  %up0 = sub nuw i32 %a0, %b0
  %down0 = sub nuw i32 %b0, %a0
  %s0 = select i1 %c0, i32 %up0, i32 %down0
  %r0 = shl i32 %s0, 0
  %a1.down = lshr i32 %x, 8
  %a1 = and i32 %a1.down, 255
  %b1.down = lshr i32 %y, 8
  %b1 = and i32 %b1.down, 255
  %c1 = icmp ugt i32 %a1, %b1
  %up1 = sub nuw i32 %a1, %b1
  %down1 = sub nuw i32 %b1, %a1
  %s1 = select i1 %c1, i32 %up1, i32 %down1
  %r1 = shl i32 %s1, 8
  %a2.down = lshr i32 %x, 16
  %a2 = and i32 %a2.down, 255
  %b2.down = lshr i32 %y, 16
  %b2 = and i32 %b2.down, 255
  %c2 = icmp ugt i32 %a2, %b2
  %up2 = sub nuw i32 %a2, %b2
  %down2 = sub nuw i32 %b2, %a2
  %s2 = select i1 %c2, i32 %up2, i32 %down2
  %r2 = shl i32 %s2, 16
  %a3.down = lshr i32 %x, 24
  %a3 = and i32 %a3.down, 255
  %b3.down = lshr i32 %y, 24
  %b3 = and i32 %b3.down, 255
  %c3 = icmp ugt i32 %a3, %b3
  %up3 = sub nuw i32 %a3, %b3
  %down3 = sub nuw i32 %b3, %a3
  %s3 = select i1 %c3, i32 %up3, i32 %down3
  %r3 = shl i32 %s3, 24
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @minimum_in_any_spelling(
; CHECK: @llvm.smin.v2i16
define i32 @minimum_in_any_spelling(i32 %x, i32 %y) {
  %a0.up = shl i32 %x, 24
  %a0 = ashr i32 %a0.up, 24
  %b0.up = shl i32 %y, 24
  %b0 = ashr i32 %b0.up, 24
  %c0 = icmp slt i32 %a0, %b0
  %s0 = select i1 %c0, i32 %a0, i32 %b0
  %k0 = and i32 %s0, 255
  %r0 = shl i32 %k0, 0
  %a1.up = shl i32 %x, 16
  %a1 = ashr i32 %a1.up, 24
  %b1.up = shl i32 %y, 16
  %b1 = ashr i32 %b1.up, 24
  %c1 = icmp sge i32 %a1, %b1
  %s1 = select i1 %c1, i32 %b1, i32 %a1
  %k1 = and i32 %s1, 255
  %r1 = shl i32 %k1, 8
  %a2.up = shl i32 %x, 8
  %a2 = ashr i32 %a2.up, 24
  %b2.up = shl i32 %y, 8
  %b2 = ashr i32 %b2.up, 24
  %s2 = call i32 @llvm.smin.i32(i32 %b2, i32 %a2)
  %k2 = and i32 %s2, 255
  %r2 = shl i32 %k2, 16
  %a3.up = shl i32 %x, 0
  %a3 = ashr i32 %a3.up, 24
  %b3.up = shl i32 %y, 0
  %b3 = ashr i32 %b3.up, 24
  %c3 = icmp slt i32 %a3, %b3
  %s3 = select i1 %c3, i32 %a3, i32 %b3
  %k3 = and i32 %s3, 255
  %r3 = shl i32 %k3, 24
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @near_miss_products_among_minima(
; CHECK: %r = or i32 %low, %high
define i32 @near_miss_products_among_minima(i32 %x, i32 %y) {
  %a0.up = shl i32 %x, 24
  %a0 = ashr i32 %a0.up, 24
  %b0.up = shl i32 %y, 24
  %b0 = ashr i32 %b0.up, 24
  %s0 = call i32 @llvm.smin.i32(i32 %a0, i32 %b0)
  %k0 = and i32 %s0, 255
  %r0 = shl i32 %k0, 0
  %a1.up = shl i32 %x, 16
  %a1 = ashr i32 %a1.up, 24
  %b1.up = shl i32 %y, 16
  %b1 = ashr i32 %b1.up, 24
  %s1 = mul i32 %a1, %b1
  %k1 = and i32 %s1, 255
  %r1 = shl i32 %k1, 8
  %a2.up = shl i32 %x, 8
  %a2 = ashr i32 %a2.up, 24
  %b2.up = shl i32 %y, 8
  %b2 = ashr i32 %b2.up, 24
  %s2 = call i32 @llvm.smin.i32(i32 %a2, i32 %b2)
  %k2 = and i32 %s2, 255
  %r2 = shl i32 %k2, 16
  %a3.up = shl i32 %x, 0
  %a3 = ashr i32 %a3.up, 24
  %b3.up = shl i32 %y, 0
  %b3 = ashr i32 %b3.up, 24
  %s3 = mul i32 %a3, %b3
  %k3 = and i32 %s3, 255
  %r3 = shl i32 %k3, 24
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @near_miss_spills_into_next_byte(
; CHECK: %r = or i32 %low, %high
define i32 @near_miss_spills_into_next_byte(i32 %x, i32 %y) {
  %a0.down = lshr i32 %x, 0
  %a0 = and i32 %a0.down, 255
  %b0.down = lshr i32 %y, 0
  %b0 = and i32 %b0.down, 255
  %s0 = add i32 %a0, %b0
  %r0 = shl i32 %s0, 0
  %a1.down = lshr i32 %x, 8
  %a1 = and i32 %a1.down, 255
  %b1.down = lshr i32 %y, 8
  %b1 = and i32 %b1.down, 255
  %s1 = add i32 %a1, %b1
  %r1 = shl i32 %s1, 8
  %a2.down = lshr i32 %x, 16
  %a2 = and i32 %a2.down, 255
  %b2.down = lshr i32 %y, 16
  %b2 = and i32 %b2.down, 255
  %s2 = add i32 %a2, %b2
  %r2 = shl i32 %s2, 16
  %a3.down = lshr i32 %x, 24
  %a3 = and i32 %a3.down, 255
  %b3.down = lshr i32 %y, 24
  %b3 = and i32 %b3.down, 255
  %s3 = add i32 %a3, %b3
  %r3 = shl i32 %s3, 24
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @near_miss_nine_bit_comparison(
; CHECK: %r = or i32 %low, %high
define i32 @near_miss_nine_bit_comparison(i32 %x, i32 %y) {
  %a0 = and i32 %x, u0x1ff
  %c0 = icmp eq i32 %a0, 0
  %r0 = select i1 %c0, i32 0, i32 u0xff
  %a1 = and i32 %x, u0xff80
  %c1 = icmp eq i32 %a1, 0
  %r1 = select i1 %c1, i32 0, i32 u0xff00
  %a2 = and i32 %x, u0xff8000
  %c2 = icmp eq i32 %a2, 0
  %r2 = select i1 %c2, i32 0, i32 u0xff0000
  %a3 = and i32 %x, u0xff800000
  %c3 = icmp eq i32 %a3, 0
  %r3 = select i1 %c3, i32 0, i32 u0xff000000
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @near_miss_only_moves(
; CHECK: %r = or i32 %low, %high
define i32 @near_miss_only_moves(i32 %x, i32 %y) {
  %a0.down = lshr i32 %x, 0
  %a0 = and i32 %a0.down, 255
  %r0 = shl i32 %a0, 24
  %a1.down = lshr i32 %x, 8
  %a1 = and i32 %a1.down, 255
  %r1 = shl i32 %a1, 16
  %a2.down = lshr i32 %x, 16
  %a2 = and i32 %a2.down, 255
  %r2 = shl i32 %a2, 8
  %a3.down = lshr i32 %x, 24
  %a3 = and i32 %a3.down, 255
  %r3 = shl i32 %a3, 0
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; instcombine has made a xor of the top byte's sum.
; CHECK-LABEL: @folded_addend(
; CHECK-NOT: or i32 %low
; CHECK: ret i32
define i32 @folded_addend(i32 %x, i32 %y) {
  %s0 = add i32 %x, 3
  %r0 = and i32 %s0, u0xff
  %s1 = add i32 %x, 23040
  %r1 = and i32 %s1, u0xff00
  %s2 = add i32 %x, 5046272
  %r2 = and i32 %s2, u0xff0000
  %top = and i32 %x, u0xff000000
  %r3 = xor i32 %top, u0x80000000
  %low = or i32 %r0, %r1
  %high = or i32 %r2, %r3
  %r = or i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: @inserted(
; CHECK: @llvm.ssub.sat.v2i16
define i32 @inserted(i32 %x, i32 %y) {
  %a0.word = lshr i32 %x, 0
  %a0 = trunc i32 %a0.word to i8
  %a1.word = lshr i32 %x, 8
  %a1 = trunc i32 %a1.word to i8
  %a2.word = lshr i32 %x, 16
  %a2 = trunc i32 %a2.word to i8
  %a3.word = lshr i32 %x, 24
  %a3 = trunc i32 %a3.word to i8
  %b0.word = lshr i32 %y, 0
  %b0 = trunc i32 %b0.word to i8
  %b1.word = lshr i32 %y, 8
  %b1 = trunc i32 %b1.word to i8
  %b2.word = lshr i32 %y, 16
  %b2 = trunc i32 %b2.word to i8
  %b3.word = lshr i32 %y, 24
  %b3 = trunc i32 %b3.word to i8
  %s0 = call i8 @llvm.ssub.sat.i8(i8 %a0, i8 %b0)
  %v0 = insertelement <4 x i8> poison, i8 %s0, i32 0
  %s1 = call i8 @llvm.ssub.sat.i8(i8 %a1, i8 %b1)
  %v1 = insertelement <4 x i8> %v0, i8 %s1, i32 1
  %s2 = call i8 @llvm.ssub.sat.i8(i8 %a2, i8 %b2)
  %v2 = insertelement <4 x i8> %v1, i8 %s2, i32 2
  %s3 = call i8 @llvm.ssub.sat.i8(i8 %a3, i8 %b3)
  %s = insertelement <4 x i8> %v2, i8 %s3, i32 3
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}
