; RUN: %fold --only=word.sad -mcpu=gfx900 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @absolute(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sad.u8(
define i32 @absolute(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t0.d = sub i32 %a0, %b0
  %t0 = call i32 @llvm.abs(i32 %t0.d, i1 false)
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t1.d = sub i32 %a1, %b1
  %t1 = call i32 @llvm.abs(i32 %t1.d, i1 false)
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2.d = sub i32 %a2, %b2
  %t2 = call i32 @llvm.abs(i32 %t2.d, i1 false)
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = zext i8 %b3.8 to i32
  %t3.d = sub i32 %a3, %b3
  %t3 = call i32 @llvm.abs(i32 %t3.d, i1 false)
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

; CHECK-LABEL: @signed_bytes(
; CHECK-COUNT-2: xor i32 %{{a|b}}, -2139062144
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sad.u8(
define i32 @signed_bytes(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = sext i8 %a0.8 to i16
  %b0.8 = trunc i32 %b to i8
  %b0 = sext i8 %b0.8 to i16
  %t0.narrow.d = sub i16 %a0, %b0
  %t0.narrow = call i16 @llvm.abs(i16 %t0.narrow.d, i1 false)
  %t0 = zext i16 %t0.narrow to i32
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = sext i8 %a1.8 to i16
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = sext i8 %b1.8 to i16
  %t1.narrow.d = sub i16 %a1, %b1
  %t1.narrow = call i16 @llvm.abs(i16 %t1.narrow.d, i1 false)
  %t1 = zext i16 %t1.narrow to i32
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = sext i8 %a2.8 to i16
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = sext i8 %b2.8 to i16
  %t2.narrow.d = sub i16 %a2, %b2
  %t2.narrow = call i16 @llvm.abs(i16 %t2.narrow.d, i1 false)
  %t2 = zext i16 %t2.narrow to i32
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = sext i8 %a3.8 to i16
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = sext i8 %b3.8 to i16
  %t3.narrow.d = sub i16 %a3, %b3
  %t3.narrow = call i16 @llvm.abs(i16 %t3.narrow.d, i1 false)
  %t3 = zext i16 %t3.narrow to i32
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

; CHECK-LABEL: @extremes(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sad.u8(
define i32 @extremes(i32 %a, i32 %b, i32 %c) {
  %a0 = trunc i32 %a to i8
  %b0 = trunc i32 %b to i8
  %t0.narrow.max = call i8 @llvm.umax(i8 %a0, i8 %b0)
  %t0.narrow.min = call i8 @llvm.umin(i8 %b0, i8 %a0)
  %t0.narrow = sub i8 %t0.narrow.max, %t0.narrow.min
  %t0 = zext i8 %t0.narrow to i32
  %a1.at = lshr i32 %a, 8
  %a1 = trunc i32 %a1.at to i8
  %b1.at = lshr i32 %b, 8
  %b1 = trunc i32 %b1.at to i8
  %t1.narrow.max = call i8 @llvm.umax(i8 %a1, i8 %b1)
  %t1.narrow.min = call i8 @llvm.umin(i8 %b1, i8 %a1)
  %t1.narrow = sub i8 %t1.narrow.max, %t1.narrow.min
  %t1 = zext i8 %t1.narrow to i32
  %a2.at = lshr i32 %a, 16
  %a2 = trunc i32 %a2.at to i8
  %b2.at = lshr i32 %b, 16
  %b2 = trunc i32 %b2.at to i8
  %t2.narrow.max = call i8 @llvm.umax(i8 %a2, i8 %b2)
  %t2.narrow.min = call i8 @llvm.umin(i8 %b2, i8 %a2)
  %t2.narrow = sub i8 %t2.narrow.max, %t2.narrow.min
  %t2 = zext i8 %t2.narrow to i32
  %a3.at = lshr i32 %a, 24
  %a3 = trunc i32 %a3.at to i8
  %b3.at = lshr i32 %b, 24
  %b3 = trunc i32 %b3.at to i8
  %t3.narrow.max = call i8 @llvm.umax(i8 %a3, i8 %b3)
  %t3.narrow.min = call i8 @llvm.umin(i8 %b3, i8 %a3)
  %t3.narrow = sub i8 %t3.narrow.max, %t3.narrow.min
  %t3 = zext i8 %t3.narrow to i32
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

; CHECK-LABEL: @signed_extremes(
; CHECK-COUNT-2: xor
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sad.u8(
define i32 @signed_extremes(i32 %a, i32 %b, i32 %c) {
  %a0 = trunc i32 %a to i8
  %b0 = trunc i32 %b to i8
  %t0.narrow.max = call i8 @llvm.smax(i8 %a0, i8 %b0)
  %t0.narrow.min = call i8 @llvm.smin(i8 %b0, i8 %a0)
  %t0.narrow = sub i8 %t0.narrow.max, %t0.narrow.min
  %t0 = zext i8 %t0.narrow to i32
  %a1.at = lshr i32 %a, 8
  %a1 = trunc i32 %a1.at to i8
  %b1.at = lshr i32 %b, 8
  %b1 = trunc i32 %b1.at to i8
  %t1.narrow.max = call i8 @llvm.smax(i8 %a1, i8 %b1)
  %t1.narrow.min = call i8 @llvm.smin(i8 %b1, i8 %a1)
  %t1.narrow = sub i8 %t1.narrow.max, %t1.narrow.min
  %t1 = zext i8 %t1.narrow to i32
  %a2.at = lshr i32 %a, 16
  %a2 = trunc i32 %a2.at to i8
  %b2.at = lshr i32 %b, 16
  %b2 = trunc i32 %b2.at to i8
  %t2.narrow.max = call i8 @llvm.smax(i8 %a2, i8 %b2)
  %t2.narrow.min = call i8 @llvm.smin(i8 %b2, i8 %a2)
  %t2.narrow = sub i8 %t2.narrow.max, %t2.narrow.min
  %t2 = zext i8 %t2.narrow to i32
  %a3.at = lshr i32 %a, 24
  %a3 = trunc i32 %a3.at to i8
  %b3.at = lshr i32 %b, 24
  %b3 = trunc i32 %b3.at to i8
  %t3.narrow.max = call i8 @llvm.smax(i8 %a3, i8 %b3)
  %t3.narrow.min = call i8 @llvm.smin(i8 %b3, i8 %a3)
  %t3.narrow = sub i8 %t3.narrow.max, %t3.narrow.min
  %t3 = zext i8 %t3.narrow to i32
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

; CHECK-LABEL: @chosen(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.sad.u8(
define i32 @chosen(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t0.c = icmp ugt i32 %a0, %b0
  %t0.ab = sub i32 %a0, %b0
  %t0.ba = sub i32 %b0, %a0
  %t0 = select i1 %t0.c, i32 %t0.ab, i32 %t0.ba
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t1.c = icmp uge i32 %a1, %b1
  %t1.ab = sub i32 %a1, %b1
  %t1.ba = sub i32 %b1, %a1
  %t1 = select i1 %t1.c, i32 %t1.ab, i32 %t1.ba
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2.c = icmp ult i32 %b2, %a2
  %t2.ab = sub i32 %a2, %b2
  %t2.ba = sub i32 %b2, %a2
  %t2 = select i1 %t2.c, i32 %t2.ab, i32 %t2.ba
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = zext i8 %b3.8 to i32
  %t3.c = icmp ule i32 %b3, %a3
  %t3.ab = sub i32 %a3, %b3
  %t3.ba = sub i32 %b3, %a3
  %t3 = select i1 %t3.c, i32 %t3.ab, i32 %t3.ba
  %low = add i32 %t0, %t1
  %high = add i32 %t3, %t2
  %all = add i32 %high, %low
  %r = add i32 %c, %all
  ret i32 %r
}

; CHECK-LABEL: @from_constants(
; CHECK-NEXT: sad.u8(i32 %a, i32 134152320, i32 %c)
define i32 @from_constants(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %t0.d = sub i32 %a0, 128
  %t0 = call i32 @llvm.abs(i32 %t0.d, i1 false)
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %t1.d = sub i32 %a1, 0
  %t1 = call i32 @llvm.abs(i32 %t1.d, i1 false)
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %t2.d = sub i32 %a2, 255
  %t2 = call i32 @llvm.abs(i32 %t2.d, i1 false)
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %t3.d = sub i32 %a3, 7
  %t3 = call i32 @llvm.abs(i32 %t3.d, i1 false)
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

; CHECK-LABEL: @reduced(
; CHECK: sad.u8(
define i32 @reduced(<4 x i8> %a, <4 x i8> %b) {
  %x = zext <4 x i8> %a to <4 x i32>
  %y = zext <4 x i8> %b to <4 x i32>
  %d = sub <4 x i32> %x, %y
  %terms = call <4 x i32> @llvm.abs(<4 x i32> %d, i1 true)
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %terms)
  ret i32 %r
}

; CHECK-LABEL: @near_miss_three(
; CHECK-NOT: @llvm.amdgcn.sad
; CHECK: {{^}}declare
define i32 @near_miss_three(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t0.d = sub i32 %a0, %b0
  %t0 = call i32 @llvm.abs(i32 %t0.d, i1 false)
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t1.d = sub i32 %a1, %b1
  %t1 = call i32 @llvm.abs(i32 %t1.d, i1 false)
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2.d = sub i32 %a2, %b2
  %t2 = call i32 @llvm.abs(i32 %t2.d, i1 false)
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r = add i32 %r.1, %t2
  ret i32 %r
}

define i32 @near_miss_mixed_signs(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = sext i8 %b0.8 to i32
  %t0.d = sub i32 %a0, %b0
  %t0 = call i32 @llvm.abs(i32 %t0.d, i1 false)
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = sext i8 %b1.8 to i32
  %t1.d = sub i32 %a1, %b1
  %t1 = call i32 @llvm.abs(i32 %t1.d, i1 false)
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = sext i8 %b2.8 to i32
  %t2.d = sub i32 %a2, %b2
  %t2 = call i32 @llvm.abs(i32 %t2.d, i1 false)
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = sext i8 %b3.8 to i32
  %t3.d = sub i32 %a3, %b3
  %t3 = call i32 @llvm.abs(i32 %t3.d, i1 false)
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

define i32 @near_miss_difference_wraps(i32 %a, i32 %b, i32 %c) {
  %a0 = trunc i32 %a to i8
  %b0 = trunc i32 %b to i8
  %t0.narrow.d = sub i8 %a0, %b0
  %t0.narrow = call i8 @llvm.abs(i8 %t0.narrow.d, i1 false)
  %t0 = zext i8 %t0.narrow to i32
  %a1.at = lshr i32 %a, 8
  %a1 = trunc i32 %a1.at to i8
  %b1.at = lshr i32 %b, 8
  %b1 = trunc i32 %b1.at to i8
  %t1.narrow.d = sub i8 %a1, %b1
  %t1.narrow = call i8 @llvm.abs(i8 %t1.narrow.d, i1 false)
  %t1 = zext i8 %t1.narrow to i32
  %a2.at = lshr i32 %a, 16
  %a2 = trunc i32 %a2.at to i8
  %b2.at = lshr i32 %b, 16
  %b2 = trunc i32 %b2.at to i8
  %t2.narrow.d = sub i8 %a2, %b2
  %t2.narrow = call i8 @llvm.abs(i8 %t2.narrow.d, i1 false)
  %t2 = zext i8 %t2.narrow to i32
  %a3.at = lshr i32 %a, 24
  %a3 = trunc i32 %a3.at to i8
  %b3.at = lshr i32 %b, 24
  %b3 = trunc i32 %b3.at to i8
  %t3.narrow.d = sub i8 %a3, %b3
  %t3.narrow = call i8 @llvm.abs(i8 %t3.narrow.d, i1 false)
  %t3 = zext i8 %t3.narrow to i32
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

define i32 @near_miss_extended_by_sign(i32 %a, i32 %b, i32 %c) {
  %a0 = trunc i32 %a to i8
  %b0 = trunc i32 %b to i8
  %t0.narrow.max = call i8 @llvm.umax(i8 %a0, i8 %b0)
  %t0.narrow.min = call i8 @llvm.umin(i8 %b0, i8 %a0)
  %t0.narrow = sub i8 %t0.narrow.max, %t0.narrow.min
  %t0 = sext i8 %t0.narrow to i32
  %a1.at = lshr i32 %a, 8
  %a1 = trunc i32 %a1.at to i8
  %b1.at = lshr i32 %b, 8
  %b1 = trunc i32 %b1.at to i8
  %t1.narrow.max = call i8 @llvm.umax(i8 %a1, i8 %b1)
  %t1.narrow.min = call i8 @llvm.umin(i8 %b1, i8 %a1)
  %t1.narrow = sub i8 %t1.narrow.max, %t1.narrow.min
  %t1 = sext i8 %t1.narrow to i32
  %a2.at = lshr i32 %a, 16
  %a2 = trunc i32 %a2.at to i8
  %b2.at = lshr i32 %b, 16
  %b2 = trunc i32 %b2.at to i8
  %t2.narrow.max = call i8 @llvm.umax(i8 %a2, i8 %b2)
  %t2.narrow.min = call i8 @llvm.umin(i8 %b2, i8 %a2)
  %t2.narrow = sub i8 %t2.narrow.max, %t2.narrow.min
  %t2 = sext i8 %t2.narrow to i32
  %a3.at = lshr i32 %a, 24
  %a3 = trunc i32 %a3.at to i8
  %b3.at = lshr i32 %b, 24
  %b3 = trunc i32 %b3.at to i8
  %t3.narrow.max = call i8 @llvm.umax(i8 %a3, i8 %b3)
  %t3.narrow.min = call i8 @llvm.umin(i8 %b3, i8 %a3)
  %t3.narrow = sub i8 %t3.narrow.max, %t3.narrow.min
  %t3 = sext i8 %t3.narrow to i32
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

define i32 @near_miss_other_minimum(i32 %a, i32 %b, i32 %c) {
  %a0 = trunc i32 %a to i8
  %b0 = trunc i32 %b to i8
  %t0.narrow.max = call i8 @llvm.umax(i8 %a0, i8 %b0)
  %t0.narrow.min = call i8 @llvm.smin(i8 %b0, i8 %a0)
  %t0.narrow = sub i8 %t0.narrow.max, %t0.narrow.min
  %t0 = zext i8 %t0.narrow to i32
  %a1.at = lshr i32 %a, 8
  %a1 = trunc i32 %a1.at to i8
  %b1.at = lshr i32 %b, 8
  %b1 = trunc i32 %b1.at to i8
  %t1.narrow.max = call i8 @llvm.umax(i8 %a1, i8 %b1)
  %t1.narrow.min = call i8 @llvm.smin(i8 %b1, i8 %a1)
  %t1.narrow = sub i8 %t1.narrow.max, %t1.narrow.min
  %t1 = zext i8 %t1.narrow to i32
  %a2.at = lshr i32 %a, 16
  %a2 = trunc i32 %a2.at to i8
  %b2.at = lshr i32 %b, 16
  %b2 = trunc i32 %b2.at to i8
  %t2.narrow.max = call i8 @llvm.umax(i8 %a2, i8 %b2)
  %t2.narrow.min = call i8 @llvm.smin(i8 %b2, i8 %a2)
  %t2.narrow = sub i8 %t2.narrow.max, %t2.narrow.min
  %t2 = zext i8 %t2.narrow to i32
  %a3.at = lshr i32 %a, 24
  %a3 = trunc i32 %a3.at to i8
  %b3.at = lshr i32 %b, 24
  %b3 = trunc i32 %b3.at to i8
  %t3.narrow.max = call i8 @llvm.umax(i8 %a3, i8 %b3)
  %t3.narrow.min = call i8 @llvm.smin(i8 %b3, i8 %a3)
  %t3.narrow = sub i8 %t3.narrow.max, %t3.narrow.min
  %t3 = zext i8 %t3.narrow to i32
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

define i32 @near_miss_negated(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t0.c = icmp ult i32 %a0, %b0
  %t0.ab = sub i32 %a0, %b0
  %t0.ba = sub i32 %b0, %a0
  %t0 = select i1 %t0.c, i32 %t0.ab, i32 %t0.ba
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t1.c = icmp uge i32 %a1, %b1
  %t1.ab = sub i32 %a1, %b1
  %t1.ba = sub i32 %b1, %a1
  %t1 = select i1 %t1.c, i32 %t1.ab, i32 %t1.ba
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2.c = icmp ult i32 %b2, %a2
  %t2.ab = sub i32 %a2, %b2
  %t2.ba = sub i32 %b2, %a2
  %t2 = select i1 %t2.c, i32 %t2.ab, i32 %t2.ba
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = zext i8 %b3.8 to i32
  %t3.c = icmp ule i32 %b3, %a3
  %t3.ab = sub i32 %a3, %b3
  %t3.ba = sub i32 %b3, %a3
  %t3 = select i1 %t3.c, i32 %t3.ab, i32 %t3.ba
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

define i32 @near_miss_uniform(i32 inreg %a, i32 inreg %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = zext i8 %b0.8 to i32
  %t0.d = sub i32 %a0, %b0
  %t0 = call i32 @llvm.abs(i32 %t0.d, i1 false)
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = zext i8 %b1.8 to i32
  %t1.d = sub i32 %a1, %b1
  %t1 = call i32 @llvm.abs(i32 %t1.d, i1 false)
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = zext i8 %b2.8 to i32
  %t2.d = sub i32 %a2, %b2
  %t2 = call i32 @llvm.abs(i32 %t2.d, i1 false)
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = zext i8 %b3.8 to i32
  %t3.d = sub i32 %a3, %b3
  %t3 = call i32 @llvm.abs(i32 %t3.d, i1 false)
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}
