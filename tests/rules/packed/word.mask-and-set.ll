; RUN: %fold --only=word.mask-and-set -mcpu=gfx942 %s | FileCheck %s
; RUN: wavefold -mcpu=gfx942 %s -o - | llc | FileCheck %s --check-prefix=CODE
; RUN: wavefold --only=word.mask-and-set -mcpu=gfx1100 %s -o - | not grep asm
; CODE-LABEL: nibbles_to_halves:
; CODE-COUNT-6: v_and_or_b32
; CODE-LABEL: near_miss_too_few:
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @nibbles_to_halves(
; CHECK: %1 = call i32 asm "", "=v,0"(i32 1677747200)
; CHECK-NOT: {{asm|1677747200}}
define i32 @nibbles_to_halves(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 15728880
  %h1 = or i32 1677747200, %m1
  %all1 = xor i32 %h0, %h1
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 983055
  %h2 = or i32 %m2, 1677747200
  %all2 = xor i32 %all1, %h2
  %m3 = and i32 %x1, 15728880
  %h3 = or i32 %m3, 1677747200
  %all3 = xor i32 %all2, %h3
  %x2 = lshr i32 %x, 4
  %m4 = and i32 %x2, 983055
  %h4 = or i32 %m4, 1677747200
  %all4 = xor i32 %all3, %h4
  %m5 = and i32 %x2, 15728880
  %h5 = or i32 %m5, 1677747200
  %r = xor i32 %all4, %h5
  ret i32 %r
}

; CHECK-LABEL: @near_miss_too_few(
; CHECK-NOT: asm
define i32 @near_miss_too_few(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 15728880
  %h1 = or i32 1677747200, %m1
  %all1 = xor i32 %h0, %h1
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 983055
  %h2 = or i32 %m2, 1677747200
  %all2 = xor i32 %all1, %h2
  %m3 = and i32 %x1, 15728880
  %h3 = or i32 %m3, 1677747200
  %r = xor i32 %all2, %h3
  ret i32 %r
}

define i32 @near_miss_other_bits(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 15728880
  %h1 = or i32 1409307648, %m1
  %all1 = xor i32 %h0, %h1
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 983055
  %h2 = or i32 %m2, 1677747200
  %all2 = xor i32 %all1, %h2
  %m3 = and i32 %x1, 15728880
  %h3 = or i32 %m3, 1409307648
  %all3 = xor i32 %all2, %h3
  %x2 = lshr i32 %x, 4
  %m4 = and i32 %x2, 983055
  %h4 = or i32 %m4, 1677747200
  %all4 = xor i32 %all3, %h4
  %m5 = and i32 %x2, 15728880
  %h5 = or i32 %m5, 1409307648
  %r = xor i32 %all4, %h5
  ret i32 %r
}

define i32 @near_miss_inline_bits(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, 32
  %m1 = and i32 %x, 15728880
  %h1 = or i32 32, %m1
  %all1 = xor i32 %h0, %h1
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 983055
  %h2 = or i32 %m2, 32
  %all2 = xor i32 %all1, %h2
  %m3 = and i32 %x1, 15728880
  %h3 = or i32 %m3, 32
  %all3 = xor i32 %all2, %h3
  %x2 = lshr i32 %x, 4
  %m4 = and i32 %x2, 983055
  %h4 = or i32 %m4, 32
  %all4 = xor i32 %all3, %h4
  %m5 = and i32 %x2, 15728880
  %h5 = or i32 %m5, 32
  %r = xor i32 %all4, %h5
  ret i32 %r
}

define i32 @near_miss_inline_mask(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 15
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 15
  %h1 = or i32 1677747200, %m1
  %all1 = xor i32 %h0, %h1
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 15
  %h2 = or i32 %m2, 1677747200
  %all2 = xor i32 %all1, %h2
  %m3 = and i32 %x1, 15
  %h3 = or i32 %m3, 1677747200
  %all3 = xor i32 %all2, %h3
  %x2 = lshr i32 %x, 4
  %m4 = and i32 %x2, 15
  %h4 = or i32 %m4, 1677747200
  %all4 = xor i32 %all3, %h4
  %m5 = and i32 %x2, 15
  %h5 = or i32 %m5, 1677747200
  %r = xor i32 %all4, %h5
  ret i32 %r
}

define i32 @near_miss_whole_bytes(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 16711935
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 16711935
  %h1 = or i32 1677747200, %m1
  %all1 = xor i32 %h0, %h1
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 16711935
  %h2 = or i32 %m2, 1677747200
  %all2 = xor i32 %all1, %h2
  %m3 = and i32 %x1, 16711935
  %h3 = or i32 %m3, 1677747200
  %all3 = xor i32 %all2, %h3
  %x2 = lshr i32 %x, 4
  %m4 = and i32 %x2, 16711935
  %h4 = or i32 %m4, 1677747200
  %all4 = xor i32 %all3, %h4
  %m5 = and i32 %x2, 16711935
  %h5 = or i32 %m5, 1677747200
  %r = xor i32 %all4, %h5
  ret i32 %r
}

define i32 @near_miss_joined_again(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 15728880
  %h1 = or i32 1677747200, %m1
  %all1 = or i32 %h0, %h1
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 983055
  %h2 = or i32 %m2, 1677747200
  %all2 = or i32 %all1, %h2
  %m3 = and i32 %x1, 15728880
  %h3 = or i32 %m3, 1677747200
  %all3 = or i32 %all2, %h3
  %x2 = lshr i32 %x, 4
  %m4 = and i32 %x2, 983055
  %h4 = or i32 %m4, 1677747200
  %all4 = or i32 %all3, %h4
  %m5 = and i32 %x2, 15728880
  %h5 = or i32 %m5, 1677747200
  %r = or i32 %all4, %h5
  ret i32 %r
}

define i32 @near_miss_uniform(i32 inreg %x) {
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 15728880
  %h1 = or i32 1677747200, %m1
  %all1 = xor i32 %h0, %h1
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 983055
  %h2 = or i32 %m2, 1677747200
  %all2 = xor i32 %all1, %h2
  %m3 = and i32 %x1, 15728880
  %h3 = or i32 %m3, 1677747200
  %all3 = xor i32 %all2, %h3
  %x2 = lshr i32 %x, 4
  %m4 = and i32 %x2, 983055
  %h4 = or i32 %m4, 1677747200
  %all4 = xor i32 %all3, %h4
  %m5 = and i32 %x2, 15728880
  %h5 = or i32 %m5, 1677747200
  %r = xor i32 %all4, %h5
  ret i32 %r
}
