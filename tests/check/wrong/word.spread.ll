; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @carries: a wrong value in the result
; DIFFERS @factor_too_wide: a wrong value in the result

;--- before.ll
define i32 @carries(i32 %x) {
  %p0 = and i32 %x, 7
  %s1 = shl i32 %x, 2
  %p1 = and i32 %s1, 224
  %r = or i32 %p0, %p1
  ret i32 %r
}

define i32 @factor_too_wide(i32 %x) {
  %p0 = and i32 %x, 1
  %s1 = lshr i32 %x, 7
  %p1 = and i32 %s1, 2
  %s2 = lshr i32 %x, 14
  %p2 = and i32 %s2, 4
  %s3 = lshr i32 %x, 21
  %p3 = and i32 %s3, 8
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r = or i32 %r.1, %p3
  ret i32 %r
}

;--- after.ll
define i32 @carries(i32 %x) {
  %field = and i32 %x, 63
  %copies = mul i32 %field, 5
  %r = and i32 %copies, 231
  ret i32 %r
}

define i32 @factor_too_wide(i32 %x) {
  %field = and i32 %x, 16843009
  %copies = call i32 @llvm.amdgcn.mul.u24.i32(i32 %field, i32 2113665)
  %top = lshr i32 %copies, 21
  %r = and i32 %top, 15
  ret i32 %r
}
