; RUN: %fold --only=word.mask-and-set -mcpu=gfx942 %s | FileCheck %s
; RUN: wavefold -mcpu=gfx942 %s -o - | llc | FileCheck %s --check-prefix=CODE
; RUN: wavefold --only=word.mask-and-set -mcpu=gfx1100 %s -o - | not grep asm
; CODE-LABEL: nibbles_to_halves:
; CODE-COUNT-12: v_and_or_b32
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
  %all5 = xor i32 %all4, %h5
  %x3 = lshr i32 %x, 6
  %m6 = and i32 %x3, 983055
  %h6 = or i32 %m6, 1677747200
  %all6 = xor i32 %all5, %h6
  %m7 = and i32 %x3, 15728880
  %h7 = or i32 %m7, 1677747200
  %all7 = xor i32 %all6, %h7
  %x4 = lshr i32 %x, 8
  %m8 = and i32 %x4, 983055
  %h8 = or i32 %m8, 1677747200
  %all8 = xor i32 %all7, %h8
  %m9 = and i32 %x4, 15728880
  %h9 = or i32 %m9, 1677747200
  %all9 = xor i32 %all8, %h9
  %x5 = lshr i32 %x, 10
  %m10 = and i32 %x5, 983055
  %h10 = or i32 %m10, 1677747200
  %all10 = xor i32 %all9, %h10
  %m11 = and i32 %x5, 15728880
  %h11 = or i32 %m11, 1677747200
  %r = xor i32 %all10, %h11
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
  %all5 = xor i32 %all4, %h5
  %x3 = lshr i32 %x, 6
  %m6 = and i32 %x3, 983055
  %h6 = or i32 %m6, 1677747200
  %all6 = xor i32 %all5, %h6
  %m7 = and i32 %x3, 15728880
  %h7 = or i32 %m7, 1409307648
  %all7 = xor i32 %all6, %h7
  %x4 = lshr i32 %x, 8
  %m8 = and i32 %x4, 983055
  %h8 = or i32 %m8, 1677747200
  %all8 = xor i32 %all7, %h8
  %m9 = and i32 %x4, 15728880
  %h9 = or i32 %m9, 1409307648
  %all9 = xor i32 %all8, %h9
  %x5 = lshr i32 %x, 10
  %m10 = and i32 %x5, 983055
  %h10 = or i32 %m10, 1677747200
  %all10 = xor i32 %all9, %h10
  %m11 = and i32 %x5, 15728880
  %h11 = or i32 %m11, 1409307648
  %r = xor i32 %all10, %h11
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
  %all5 = xor i32 %all4, %h5
  %x3 = lshr i32 %x, 6
  %m6 = and i32 %x3, 983055
  %h6 = or i32 %m6, 32
  %all6 = xor i32 %all5, %h6
  %m7 = and i32 %x3, 15728880
  %h7 = or i32 %m7, 32
  %all7 = xor i32 %all6, %h7
  %x4 = lshr i32 %x, 8
  %m8 = and i32 %x4, 983055
  %h8 = or i32 %m8, 32
  %all8 = xor i32 %all7, %h8
  %m9 = and i32 %x4, 15728880
  %h9 = or i32 %m9, 32
  %all9 = xor i32 %all8, %h9
  %x5 = lshr i32 %x, 10
  %m10 = and i32 %x5, 983055
  %h10 = or i32 %m10, 32
  %all10 = xor i32 %all9, %h10
  %m11 = and i32 %x5, 15728880
  %h11 = or i32 %m11, 32
  %r = xor i32 %all10, %h11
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
  %all5 = xor i32 %all4, %h5
  %x3 = lshr i32 %x, 6
  %m6 = and i32 %x3, 15
  %h6 = or i32 %m6, 1677747200
  %all6 = xor i32 %all5, %h6
  %m7 = and i32 %x3, 15
  %h7 = or i32 %m7, 1677747200
  %all7 = xor i32 %all6, %h7
  %x4 = lshr i32 %x, 8
  %m8 = and i32 %x4, 15
  %h8 = or i32 %m8, 1677747200
  %all8 = xor i32 %all7, %h8
  %m9 = and i32 %x4, 15
  %h9 = or i32 %m9, 1677747200
  %all9 = xor i32 %all8, %h9
  %x5 = lshr i32 %x, 10
  %m10 = and i32 %x5, 15
  %h10 = or i32 %m10, 1677747200
  %all10 = xor i32 %all9, %h10
  %m11 = and i32 %x5, 15
  %h11 = or i32 %m11, 1677747200
  %r = xor i32 %all10, %h11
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
  %all5 = xor i32 %all4, %h5
  %x3 = lshr i32 %x, 6
  %m6 = and i32 %x3, 16711935
  %h6 = or i32 %m6, 1677747200
  %all6 = xor i32 %all5, %h6
  %m7 = and i32 %x3, 16711935
  %h7 = or i32 %m7, 1677747200
  %all7 = xor i32 %all6, %h7
  %x4 = lshr i32 %x, 8
  %m8 = and i32 %x4, 16711935
  %h8 = or i32 %m8, 1677747200
  %all8 = xor i32 %all7, %h8
  %m9 = and i32 %x4, 16711935
  %h9 = or i32 %m9, 1677747200
  %all9 = xor i32 %all8, %h9
  %x5 = lshr i32 %x, 10
  %m10 = and i32 %x5, 16711935
  %h10 = or i32 %m10, 1677747200
  %all10 = xor i32 %all9, %h10
  %m11 = and i32 %x5, 16711935
  %h11 = or i32 %m11, 1677747200
  %r = xor i32 %all10, %h11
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
  %all5 = or i32 %all4, %h5
  %x3 = lshr i32 %x, 6
  %m6 = and i32 %x3, 983055
  %h6 = or i32 %m6, 1677747200
  %all6 = or i32 %all5, %h6
  %m7 = and i32 %x3, 15728880
  %h7 = or i32 %m7, 1677747200
  %all7 = or i32 %all6, %h7
  %x4 = lshr i32 %x, 8
  %m8 = and i32 %x4, 983055
  %h8 = or i32 %m8, 1677747200
  %all8 = or i32 %all7, %h8
  %m9 = and i32 %x4, 15728880
  %h9 = or i32 %m9, 1677747200
  %all9 = or i32 %all8, %h9
  %x5 = lshr i32 %x, 10
  %m10 = and i32 %x5, 983055
  %h10 = or i32 %m10, 1677747200
  %all10 = or i32 %all9, %h10
  %m11 = and i32 %x5, 15728880
  %h11 = or i32 %m11, 1677747200
  %r = or i32 %all10, %h11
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
  %all5 = xor i32 %all4, %h5
  %x3 = lshr i32 %x, 6
  %m6 = and i32 %x3, 983055
  %h6 = or i32 %m6, 1677747200
  %all6 = xor i32 %all5, %h6
  %m7 = and i32 %x3, 15728880
  %h7 = or i32 %m7, 1677747200
  %all7 = xor i32 %all6, %h7
  %x4 = lshr i32 %x, 8
  %m8 = and i32 %x4, 983055
  %h8 = or i32 %m8, 1677747200
  %all8 = xor i32 %all7, %h8
  %m9 = and i32 %x4, 15728880
  %h9 = or i32 %m9, 1677747200
  %all9 = xor i32 %all8, %h9
  %x5 = lshr i32 %x, 10
  %m10 = and i32 %x5, 983055
  %h10 = or i32 %m10, 1677747200
  %all10 = xor i32 %all9, %h10
  %m11 = and i32 %x5, 15728880
  %h11 = or i32 %m11, 1677747200
  %r = xor i32 %all10, %h11
  ret i32 %r
}

define i32 @near_miss_selectors(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 15728880
  %h1 = or i32 1677747200, %m1
  %all1 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %h0, i32 %h1)
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 983055
  %h2 = or i32 %m2, 1677747200
  %all2 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all1, i32 %h2)
  %m3 = and i32 %x1, 15728880
  %h3 = or i32 %m3, 1677747200
  %all3 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all2, i32 %h3)
  %x2 = lshr i32 %x, 4
  %m4 = and i32 %x2, 983055
  %h4 = or i32 %m4, 1677747200
  %all4 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all3, i32 %h4)
  %m5 = and i32 %x2, 15728880
  %h5 = or i32 %m5, 1677747200
  %all5 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all4, i32 %h5)
  %x3 = lshr i32 %x, 6
  %m6 = and i32 %x3, 983055
  %h6 = or i32 %m6, 1677747200
  %all6 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all5, i32 %h6)
  %m7 = and i32 %x3, 15728880
  %h7 = or i32 %m7, 1677747200
  %all7 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all6, i32 %h7)
  %x4 = lshr i32 %x, 8
  %m8 = and i32 %x4, 983055
  %h8 = or i32 %m8, 1677747200
  %all8 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all7, i32 %h8)
  %m9 = and i32 %x4, 15728880
  %h9 = or i32 %m9, 1677747200
  %all9 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all8, i32 %h9)
  %x5 = lshr i32 %x, 10
  %m10 = and i32 %x5, 983055
  %h10 = or i32 %m10, 1677747200
  %all10 = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all9, i32 %h10)
  %m11 = and i32 %x5, 15728880
  %h11 = or i32 %m11, 1677747200
  %r = call i32 @llvm.amdgcn.perm(i32 %seed, i32 %all10, i32 %h11)
  ret i32 %r
}
