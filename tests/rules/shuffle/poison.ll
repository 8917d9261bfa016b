; RUN: %fold -mcpu=gfx1100 --assume=active-sources %s | FileCheck %s
; Moving fewer bits than the call did must not make its users poison.

target triple = "amdgcn--"

; CHECK-LABEL: @signed_truncation(
; CHECK: %wide = sext
; CHECK: update.dpp.i32(i32 poison, i32 %wide,
define i16 @signed_truncation(i16 %a) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 1
  %address = shl i32 %index, 2
  %wide = sext i16 %a to i32
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %wide)
  %half = trunc nsw i32 %word to i16
  %byte = trunc i32 %word to i8
  %byte.wide = zext i8 %byte to i16
  %r = add i16 %half, %byte.wide
  ret i16 %r
}

; CHECK-LABEL: @signed_truncations_stay_apart(
; CHECK-COUNT-2: call i32 @llvm.amdgcn.ds.bpermute
define i16 @signed_truncations_stay_apart(i16 %a, i16 %b, i32 %address) {
  %x.wide = sext i16 %a to i32
  %y.wide = sext i16 %b to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide)
  %x = trunc nsw i32 %x.word to i16
  %y = trunc nsw i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}
