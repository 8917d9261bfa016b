; RUN: %fold --only=word.splat -mcpu=gfx942 %s | FileCheck %s
; RUN: wavefold --only=word.splat -mcpu=gfx700 %s -o - | not grep amdgcn.perm
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @byte_of_a_word(
; CHECK-NEXT: @llvm.amdgcn.perm(i32 %x, i32 %x, i32 33686018)
define i32 @byte_of_a_word(i32 %x) {
  %s = lshr i32 %x, 16
  %b = and i32 %s, 255
  %r = mul i32 %b, 16843009
  ret i32 %r
}

; CHECK-LABEL: @top_byte(
; CHECK-NEXT: @llvm.amdgcn.perm(i32 %x, i32 %x, i32 50529027)
define i32 @top_byte(i32 %x) {
  %b = lshr i32 %x, 24
  %r = mul nuw i32 16843009, %b
  ret i32 %r
}

; CHECK-LABEL: @near_miss_nine_bits(
; CHECK-NOT: @llvm.amdgcn.perm
; CHECK: {{^}}declare
define i32 @near_miss_nine_bits(i32 %x) {
  %s = lshr i32 %x, 8
  %b = and i32 %s, 511
  %r = mul i32 %b, 16843009
  ret i32 %r
}

define i32 @near_miss_three_copies(i32 %x) {
  %s = lshr i32 %x, 8
  %b = and i32 %s, 255
  %r = mul i32 %b, 65793
  ret i32 %r
}

define i32 @near_miss_uniform(i32 inreg %x) {
  %s = lshr i32 %x, 8
  %b = and i32 %s, 255
  %r = mul i32 %b, 16843009
  ret i32 %r
}

define i32 @near_miss_nibble(i32 %x) {
  %b = lshr i32 %x, 28
  %r = mul i32 %b, 16843009
  ret i32 %r
}

define i32 @near_miss_byte_stays(i32 %x) {
  %b = lshr i32 %x, 24
  %copies = mul i32 %b, 16843009
  %r = sub i32 %copies, %b
  ret i32 %r
}
