; RUN: %differs -mcpu=gfx942 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @mixed_as_signed: a wrong value in the result

;--- before.ll
define i32 @mixed_as_signed(i32 %a, i32 %b, i32 %c) {
  %a0.8 = trunc i32 %a to i8
  %a0 = zext i8 %a0.8 to i32
  %b0.8 = trunc i32 %b to i8
  %b0 = sext i8 %b0.8 to i32
  %t0 = mul i32 %a0, %b0
  %a1.at = lshr i32 %a, 8
  %a1.8 = trunc i32 %a1.at to i8
  %a1 = zext i8 %a1.8 to i32
  %b1.at = lshr i32 %b, 8
  %b1.8 = trunc i32 %b1.at to i8
  %b1 = sext i8 %b1.8 to i32
  %t1 = mul i32 %b1, %a1
  %a2.at = lshr i32 %a, 16
  %a2.8 = trunc i32 %a2.at to i8
  %a2 = zext i8 %a2.8 to i32
  %b2.at = lshr i32 %b, 16
  %b2.8 = trunc i32 %b2.at to i8
  %b2 = sext i8 %b2.8 to i32
  %t2 = mul i32 %a2, %b2
  %a3.at = lshr i32 %a, 24
  %a3.8 = trunc i32 %a3.at to i8
  %a3 = zext i8 %a3.8 to i32
  %b3.at = lshr i32 %b, 24
  %b3.8 = trunc i32 %b3.at to i8
  %b3 = sext i8 %b3.8 to i32
  %t3 = mul i32 %b3, %a3
  %r.0 = add i32 %c, %t0
  %r.1 = add i32 %r.0, %t1
  %r.2 = add i32 %r.1, %t2
  %r = add i32 %r.2, %t3
  ret i32 %r
}

;--- after.ll
define i32 @mixed_as_signed(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 %c, i1 false)
  ret i32 %r
}
