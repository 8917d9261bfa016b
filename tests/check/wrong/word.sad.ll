; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @signs_not_flipped: a wrong value in the result

;--- before.ll
define i32 @signs_not_flipped(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = sext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = sext i8 %b0.8 to i32
  %t0.d = sub i32 %a0, %b0
  %t0 = call i32 @llvm.abs(i32 %t0.d, i1 false)
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = sext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = sext i8 %b1.8 to i32
  %t1.d = sub i32 %a1, %b1
  %t1 = call i32 @llvm.abs(i32 %t1.d, i1 false)
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = sext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = sext i8 %b2.8 to i32
  %t2.d = sub i32 %a2, %b2
  %t2 = call i32 @llvm.abs(i32 %t2.d, i1 false)
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = sext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = sext i8 %b3.8 to i32
  %t3.d = sub i32 %a3, %b3
  %t3 = call i32 @llvm.abs(i32 %t3.d, i1 false)
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

;--- after.ll
define i32 @signs_not_flipped(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sad.u8(i32 %a, i32 %b, i32 %c)
  ret i32 %r
}
