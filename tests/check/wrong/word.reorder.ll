; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @swapped_words: a wrong value in the result

;--- before.ll
define i32 @swapped_words(i32 %x, i32 %y, i32 %k, i32 %l, i32 %m) {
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

;--- after.ll
define i32 @swapped_words(i32 %x, i32 %y, i32 %k, i32 %l, i32 %m) {
  %a = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %k)
  %b = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %l)
  %r = call i32 @llvm.amdgcn.perm(i32 %a, i32 %b, i32 83952640)
  ret i32 %r
}
