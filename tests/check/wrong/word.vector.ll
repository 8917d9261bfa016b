; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @carry: a wrong value in the result
; DIFFERS @saturation: a wrong value in the result
; DIFFERS @rounding: a wrong value in the result
; DIFFERS @one_poison_byte: poison in the result

;--- before.ll
define i32 @carry(i32 %x) {
  %a = bitcast i32 %x to <4 x i8>
  %s = add <4 x i8> %a, <i8 1, i8 1, i8 1, i8 1>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

define i32 @saturation(i32 %x) {
  %a = bitcast i32 %x to <4 x i8>
  %s = call <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8> %a, <4 x i8> <i8 1, i8 1, i8 1, i8 1>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

define i32 @rounding(i32 %x) {
  %a = bitcast i32 %x to <4 x i8>
  %s = lshr <4 x i8> %a, <i8 1, i8 1, i8 1, i8 1>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

define <4 x i8> @one_poison_byte(<4 x i8> %x) {
  %a = insertelement <4 x i8> %x, i8 poison, i32 3
  %r = lshr <4 x i8> %a, <i8 1, i8 1, i8 1, i8 1>
  ret <4 x i8> %r
}

;--- after.ll
define i32 @carry(i32 %x) {
  %r = add i32 %x, u0x01010101
  ret i32 %r
}

define i32 @saturation(i32 %x) {
  %low = and i32 %x, u0x7f7f7f7f
  %s = add i32 %low, u0x01010101
  %signs = and i32 %x, u0x80808080
  %r = xor i32 %s, %signs
  ret i32 %r
}

define i32 @rounding(i32 %x) {
  %r = call i32 @llvm.amdgcn.lerp(i32 %x, i32 0, i32 -1)
  ret i32 %r
}

define <4 x i8> @one_poison_byte(<4 x i8> %x) {
  %a = insertelement <4 x i8> %x, i8 poison, i32 3
  %w = bitcast <4 x i8> %a to i32
  %s = call i32 @llvm.amdgcn.lerp(i32 %w, i32 0, i32 0)
  %r = bitcast i32 %s to <4 x i8>
  ret <4 x i8> %r
}
