; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
; RUN: %prove --all-change -mcpu=gfx1100 %s
target triple = "amdgcn-amd-amdhsa"

; What the top byte carries is lost anyway.
; CHECK-LABEL: @no_carry(
; CHECK: %r = add i32 %a.bits, %b.bits
; CHECK-NEXT: ret
define i32 @no_carry(i32 %x, i32 %y) {
  %a.bits = and i32 %x, u0x0f0f0f0f
  %a = bitcast i32 %a.bits to <4 x i8>
  %b.bits = and i32 %y, u0xff7f7f7f
  %b = bitcast i32 %b.bits to <4 x i8>
  %s = add <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @one_byte_may_carry(
; CHECK: add i32
; CHECK: %r = xor i32
define i32 @one_byte_may_carry(i32 %x, i32 %y) {
  %a.bits = and i32 %x, u0x0f0f0f0f
  %a = bitcast i32 %a.bits to <4 x i8>
  %b.bits = and i32 %y, u0x7f7f7fff
  %b = bitcast i32 %b.bits to <4 x i8>
  %s = add <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @bias(
; CHECK: [[SUM:%.*]] = {{add|sub}} i32
; CHECK-NEXT: %r = xor i32 [[SUM]], -2139062144
define i32 @bias(i32 %x, i32 %y) {
  %a.bits = and i32 %x, u0x3f3f3f3f
  %a = bitcast i32 %a.bits to <4 x i8>
  %s = call <4 x i8> @llvm.ssub.sat.v4i8(<4 x i8> %a, <4 x i8> <i8 32, i8 32, i8 32, i8 32>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @may_saturate(
; CHECK: @llvm.ssub.sat.v2i16
define i32 @may_saturate(i32 %x, i32 %y) {
  %a.bits = and i32 %x, u0x7f7f7f7f
  %a = bitcast i32 %a.bits to <4 x i8>
  %s = call <4 x i8> @llvm.ssub.sat.v4i8(<4 x i8> %a, <4 x i8> <i8 -1, i8 -1, i8 -1, i8 -1>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @unequal(
; CHECK: %r = call i32 @llvm.amdgcn.perm(i32 -1, i32 -1,
define i32 @unequal(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %c = icmp ne <4 x i8> %a, %b
  %s = sext <4 x i1> %c to <4 x i8>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; The scalar unit has neither perm nor lerp.
; CHECK-LABEL: @uniform(
; CHECK-NOT: call
; CHECK-NOT: x i8>
; CHECK: ret i32
define i32 @uniform(i32 inreg %x, i32 inreg %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %c = icmp ult <4 x i8> %a, %b
  %s = sext <4 x i1> %c to <4 x i8>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @average(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.lerp(i32 %x, i32 %y, i32 0)
define i32 @average(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %wa = zext <4 x i8> %a to <4 x i16>
  %wb = zext <4 x i8> %b to <4 x i16>
  %sum = add <4 x i16> %wa, %wb
  %half = lshr <4 x i16> %sum, <i16 1, i16 1, i16 1, i16 1>
  %s = trunc <4 x i16> %half to <4 x i8>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @near_miss_mixed_signs(
; CHECK: trunc <4 x i16>
define i32 @near_miss_mixed_signs(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %wa = zext <4 x i8> %a to <4 x i16>
  %wb = sext <4 x i8> %b to <4 x i16>
  %sum = add <4 x i16> %wa, %wb
  %half = lshr <4 x i16> %sum, <i16 1, i16 1, i16 1, i16 1>
  %s = trunc <4 x i16> %half to <4 x i8>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @shl_by_one_amount(
; CHECK-NOT: x i8>
; CHECK: ret i32
define i32 @shl_by_one_amount(i32 %x, i8 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %n = insertelement <4 x i8> poison, i8 %y, i32 0
  %b = shufflevector <4 x i8> %n, <4 x i8> poison, <4 x i32> zeroinitializer
  %s = shl <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @lshr_by_one_amount(
; CHECK-NOT: x i8>
; CHECK: ret i32
define i32 @lshr_by_one_amount(i32 %x, i8 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %n = insertelement <4 x i8> poison, i8 %y, i32 0
  %b = shufflevector <4 x i8> %n, <4 x i8> poison, <4 x i32> zeroinitializer
  %s = lshr <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @ashr_by_one_amount(
; CHECK-NOT: x i8>
; CHECK: ret i32
define i32 @ashr_by_one_amount(i32 %x, i8 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %n = insertelement <4 x i8> poison, i8 %y, i32 0
  %b = shufflevector <4 x i8> %n, <4 x i8> poison, <4 x i32> zeroinitializer
  %s = ashr <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @near_miss_several_amounts(
; CHECK: lshr <4 x i8>
define i32 @near_miss_several_amounts(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %s = lshr <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @near_miss_product(
; CHECK: mul <4 x i8>
define i32 @near_miss_product(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %s = mul <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; With SDWA that takes seven instructions, and so does the word.
; CHECK-LABEL: @near_miss_sdwa(
; CHECK: sub <4 x i8>
define i32 @near_miss_sdwa(i32 %x, i32 %y) "target-cpu"="gfx942" {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %s = sub <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @near_miss_no_perm(
; CHECK: sub <4 x i8>
define i32 @near_miss_no_perm(i32 %x, i32 %y) "target-cpu"="gfx700" {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %s = sub <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; Arguments and results have a register for each byte.
; CHECK-LABEL: @near_miss_bytes_stay_apart(
; CHECK: add <4 x i8>
define <4 x i8> @near_miss_bytes_stay_apart(<4 x i8> %a, <4 x i8> %b) {
  %s = add <4 x i8> %a, %b
  ret <4 x i8> %s
}

; CHECK-LABEL: @near_miss_idle_bytes(
; CHECK: add <4 x i8>
define i32 @near_miss_idle_bytes(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %s = add <4 x i8> %a, <i8 0, i8 0, i8 5, i8 0>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @near_miss_one_byte_is_read(
; CHECK: icmp ult <4 x i8>
define i8 @near_miss_one_byte_is_read(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %c = icmp ult <4 x i8> %a, %b
  %s = sext <4 x i1> %c to <4 x i8>
  %r = extractelement <4 x i8> %s, i32 2
  ret i8 %r
}

; CHECK-LABEL: @near_miss_three_bytes(
; CHECK: add <3 x i8>
define i24 @near_miss_three_bytes(i24 %x) {
  %a = bitcast i24 %x to <3 x i8>
  %s = add <3 x i8> %a, <i8 1, i8 2, i8 3>
  %r = bitcast <3 x i8> %s to i24
  ret i24 %r
}

; CHECK-LABEL: @shuffled(
; CHECK: @llvm.amdgcn.perm(i32 {{.*}}, i32 100925952)
define i32 @shuffled(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %p = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %s = call <4 x i8> @llvm.umin.v4i8(<4 x i8> %p, <4 x i8> <i8 9, i8 9, i8 9, i8 9>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @sixteen_bytes(
; CHECK-COUNT-4: @llvm.amdgcn.perm
; CHECK-NOT: x i8>
; CHECK: ret
define <4 x i32> @sixteen_bytes(<4 x i32> %x, <4 x i32> %y) {
  %a = bitcast <4 x i32> %x to <16 x i8>
  %b = bitcast <4 x i32> %y to <16 x i8>
  %c = icmp ne <16 x i8> %a, %b
  %s = sext <16 x i1> %c to <16 x i8>
  %r = bitcast <16 x i8> %s to <4 x i32>
  ret <4 x i32> %r
}

; CHECK-LABEL: @eight_bytes(
; CHECK-COUNT-2: @llvm.amdgcn.perm
; CHECK-NOT: @llvm.abs
; CHECK: ret
define i64 @eight_bytes(i64 %x) {
  %a = bitcast i64 %x to <8 x i8>
  %s = call <8 x i8> @llvm.abs.v8i8(<8 x i8> %a, i1 false)
  %r = bitcast <8 x i8> %s to i64
  ret i64 %r
}

; The difference lies between -15 and 3, so the sum cannot saturate.
; CHECK-LABEL: @chain(
; CHECK-NOT: call
; CHECK-NOT: x i8>
; CHECK: ret i32
define i32 @chain(i32 %x, i32 %y) {
  %a.bits = and i32 %x, u0x03030303
  %a = bitcast i32 %a.bits to <4 x i8>
  %b.bits = and i32 %y, u0x0f0f0f0f
  %b = bitcast i32 %b.bits to <4 x i8>
  %d = sub <4 x i8> %a, %b
  %s = call <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8> %d, <4 x i8> <i8 100, i8 100, i8 100, i8 100>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}
