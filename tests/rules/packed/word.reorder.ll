; RUN: %fold --only=word.reorder -mcpu=gfx1100 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @interleaved(
; CHECK: %r = call i32 @llvm.amdgcn.perm(i32 %b, i32 %a, i32 83952640)
define i32 @interleaved(i32 %x, i32 %y, i32 %k, i32 %l, i32 %m) {
  %a = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %k)
  %b = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %l)
  %b0 = trunc i32 %a to i8
  %w0 = zext i8 %b0 to i32
  %b1 = trunc i32 %b to i8
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %s2 = lshr i32 %a, 8
  %b2 = trunc i32 %s2 to i8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %s3 = lshr i32 %b, 8
  %b3 = trunc i32 %s3 to i8
  %w3 = zext i8 %b3 to i32
  %v3 = shl i32 %w3, 24
  %r.0 = or i32 %w0, %v1
  %r.1 = or i32 %r.0, %v2
  %r = or i32 %r.1, %v3
  ret i32 %r
}

; CHECK-LABEL: @in_order(
; CHECK: ret i32 %{{[ar]}}
define i32 @in_order(i32 %x, i32 %y, i32 %k, i32 %l, i32 %m) {
  %a = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %k)
  %b0 = trunc i32 %a to i8
  %w0 = zext i8 %b0 to i32
  %s1 = lshr i32 %a, 8
  %b1 = trunc i32 %s1 to i8
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %s2 = lshr i32 %a, 16
  %b2 = trunc i32 %s2 to i8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %s3 = lshr i32 %a, 24
  %b3 = trunc i32 %s3 to i8
  %w3 = zext i8 %b3 to i32
  %v3 = shl i32 %w3, 24
  %r.0 = or i32 %w0, %v1
  %r.1 = or i32 %r.0, %v2
  %r = or i32 %r.1, %v3
  ret i32 %r
}

; CHECK-LABEL: @with_zeros(
; CHECK: %r = call i32 @llvm.amdgcn.perm(i32 %a, i32 %a, i32 201329667)
define i32 @with_zeros(i32 %x, i32 %y, i32 %k, i32 %l, i32 %m) {
  %a = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %k)
  %s0 = lshr i32 %a, 24
  %b0 = trunc i32 %s0 to i8
  %w0 = zext i8 %b0 to i32
  %b2 = trunc i32 %a to i8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %r = or i32 %w0, %v2
  ret i32 %r
}

; CHECK-LABEL: @near_miss_three_words(
; CHECK-NOT: %r = call
; CHECK: {{^}}declare
define i32 @near_miss_three_words(i32 %x, i32 %y, i32 %k, i32 %l, i32 %m) {
  %a = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %k)
  %b = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %l)
  %c = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %m)
  %b0 = trunc i32 %a to i8
  %w0 = zext i8 %b0 to i32
  %b1 = trunc i32 %b to i8
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %b2 = trunc i32 %c to i8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %r.0 = or i32 %w0, %v1
  %r = or i32 %r.0, %v2
  ret i32 %r
}

define i32 @near_miss_not_picked(i32 %x, i32 %y, i32 %k, i32 %l, i32 %m) {
  %a = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %k)
  %b0 = trunc i32 %a to i8
  %w0 = zext i8 %b0 to i32
  %b1 = trunc i32 %x to i8
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %r = or i32 %w0, %v1
  ret i32 %r
}

define i32 @near_miss_across_bytes(i32 %x, i32 %y, i32 %k, i32 %l, i32 %m) {
  %a = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %k)
  %b = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %l)
  %b0 = trunc i32 %a to i8
  %w0 = zext i8 %b0 to i32
  %s1 = lshr i32 %b, 4
  %b1 = trunc i32 %s1 to i8
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %r = or i32 %w0, %v1
  ret i32 %r
}
