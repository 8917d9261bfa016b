; What all the bytes of a constant table have in common holds of each that is loaded.
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
; RUN: %prove --all-change -mcpu=gfx1100 %s
target triple = "amdgcn-amd-amdhsa"

@small.table = internal addrspace(4) constant [2 x [1 x i32]] [[1 x i32] [i32 u0x2b190801], [1 x i32] [i32 u0x7e08192b]], align 4
@with_zero.table = internal addrspace(4) constant [2 x i32] [i32 u0x2b190800, i32 u0x7e08192b], align 4
@with_lowest.table = internal addrspace(4) constant [2 x i32] [i32 u0x2b198001, i32 u0x7e08192b], align 4

; Negating a byte from 1 to 126 neither saturates nor carries.
; CHECK-LABEL: @small(
; CHECK-NOT: v2i16
; CHECK: %r = add i32
define i32 @small(i32 %x, i32 %y) {
  %p = getelementptr i32, ptr addrspace(4) @small.table, i32 %x
  %word = load i32, ptr addrspace(4) %p
  %b.bits = and i32 %y, u0x80402010
  %b = bitcast i32 %b.bits to <4 x i8>
  %c = icmp ne <4 x i8> %b, zeroinitializer
  %m = sext <4 x i1> %c to <4 x i8>
  %mask = bitcast <4 x i8> %m to i32
  %flipped = xor i32 %word, %mask
  %a = bitcast i32 %flipped to <4 x i8>
  %s = call <4 x i8> @llvm.ssub.sat.v4i8(<4 x i8> %a, <4 x i8> %m)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @with_zero(
; CHECK-NOT: v2i16
; CHECK: %r = xor i32
define i32 @with_zero(i32 %x, i32 %y) {
  %p = getelementptr i32, ptr addrspace(4) @with_zero.table, i32 %x
  %word = load i32, ptr addrspace(4) %p
  %b.bits = and i32 %y, u0x80402010
  %b = bitcast i32 %b.bits to <4 x i8>
  %c = icmp ne <4 x i8> %b, zeroinitializer
  %m = sext <4 x i1> %c to <4 x i8>
  %mask = bitcast <4 x i8> %m to i32
  %flipped = xor i32 %word, %mask
  %a = bitcast i32 %flipped to <4 x i8>
  %s = call <4 x i8> @llvm.ssub.sat.v4i8(<4 x i8> %a, <4 x i8> %m)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @with_lowest(
; CHECK: @llvm.ssub.sat.v2i16
define i32 @with_lowest(i32 %x, i32 %y) {
  %p = getelementptr i32, ptr addrspace(4) @with_lowest.table, i32 %x
  %word = load i32, ptr addrspace(4) %p
  %b.bits = and i32 %y, u0x80402010
  %b = bitcast i32 %b.bits to <4 x i8>
  %c = icmp ne <4 x i8> %b, zeroinitializer
  %m = sext <4 x i1> %c to <4 x i8>
  %mask = bitcast <4 x i8> %m to i32
  %flipped = xor i32 %word, %mask
  %a = bitcast i32 %flipped to <4 x i8>
  %s = call <4 x i8> @llvm.ssub.sat.v4i8(<4 x i8> %a, <4 x i8> %m)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}
