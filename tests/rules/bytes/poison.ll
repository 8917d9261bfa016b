; A poison byte spoils no other.
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
; RUN: %prove --all-change -mcpu=gfx1100 %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @bytes_in_and_out(
; CHECK: freeze <4 x i8> %a
; CHECK-NOT: freeze
; CHECK: ret
define void @bytes_in_and_out(ptr addrspace(1) noalias %p, i32 %x, i32 %y) {
  %a = load <4 x i8>, ptr addrspace(1) %p
  %b = bitcast i32 %y to <4 x i8>
  %c = icmp ne <4 x i8> %a, %b
  %s = sext <4 x i1> %c to <4 x i8>
  store <4 x i8> %s, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @word_out(
; CHECK-NOT: freeze
; CHECK: ret
define i32 @word_out(ptr addrspace(1) noalias %p, i32 %x, i32 %y) {
  %a = load <4 x i8>, ptr addrspace(1) %p
  %b = bitcast i32 %y to <4 x i8>
  %c = icmp ne <4 x i8> %a, %b
  %s = sext <4 x i1> %c to <4 x i8>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @words_in(
; CHECK-NOT: freeze
; CHECK: ret
define void @words_in(ptr addrspace(1) noalias %p, i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %c = icmp ne <4 x i8> %a, %b
  %s = sext <4 x i1> %c to <4 x i8>
  store <4 x i8> %s, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @unused_byte(
; CHECK: freeze <4 x i8> %l
define i32 @unused_byte(ptr addrspace(1) noalias %p, i32 %x, i32 %y) {
  %l = load <4 x i8>, ptr addrspace(1) %p
  %a = shufflevector <4 x i8> %l, <4 x i8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
  %b = bitcast i32 %y to <4 x i8>
  %c = icmp ne <4 x i8> %a, %b
  %s = sext <4 x i1> %c to <4 x i8>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @word_in_two_bytes(
; CHECK: freeze i32 %x
define void @word_in_two_bytes(ptr addrspace(1) noalias %p, i32 %x, i32 %y) {
  %u = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %a = shufflevector <4 x i8> %u, <4 x i8> %b, <4 x i32> <i32 0, i32 1, i32 7, i32 6>
  %c = icmp ne <4 x i8> %a, %b
  %s = sext <4 x i1> %c to <4 x i8>
  store <4 x i8> %s, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @hidden_by_select(
; CHECK: freeze i32 %y
define i32 @hidden_by_select(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %c = icmp ult <4 x i8> %a, <i8 40, i8 40, i8 40, i8 40>
  %s = select <4 x i1> %c, <4 x i8> %b, <4 x i8> %a
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @one_condition(
; CHECK: freeze i1 %c
define i32 @one_condition(i32 %x, i32 %y, i1 %c) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %m = call <4 x i8> @llvm.smax.v4i8(<4 x i8> %a, <4 x i8> %b)
  %t = select i1 %c, <4 x i8> %m, <4 x i8> %b
  %s = call <4 x i8> @llvm.ssub.sat.v4i8(<4 x i8> %t, <4 x i8> %b)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; A frozen byte may lie outside the range that it had, and must not carry.
; CHECK-LABEL: @range_of_poison(
; CHECK: freeze <4 x i8>
define void @range_of_poison(ptr addrspace(1) noalias %p, i32 %x, i32 %y) {
  %a = load <4 x i8>, ptr addrspace(1) %p
  %h = lshr exact <4 x i8> %a, <i8 1, i8 1, i8 1, i8 1>
  %m = mul nuw <4 x i8> %h, <i8 1, i8 1, i8 1, i8 1>
  %t = call <4 x i8> @llvm.uadd.sat.v4i8(<4 x i8> %m, <4 x i8> <i8 100, i8 100, i8 100, i8 100>)
  %s = call <4 x i8> @llvm.smin.v4i8(<4 x i8> %t, <4 x i8> <i8 77, i8 77, i8 77, i8 77>)
  store <4 x i8> %s, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @undef_read_twice(
; CHECK-NEXT: {{%.*}} = freeze i32 %x
define i32 @undef_read_twice(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %s = call <4 x i8> @llvm.abs.v4i8(<4 x i8> %a, i1 false)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}
