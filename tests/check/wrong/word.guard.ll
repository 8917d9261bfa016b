; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdhsa %s
; DIFFERS @other_product: a wrong value in the result

;--- before.ll
define i32 @other_product(i32 %x, i32 %y, i32 %z) {
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %inner = mul i32 %a, %b
  %outer = mul i32 %c, %d
  %other = sub i32 %inner, %z
  %r = add i32 %outer, %other
  ret i32 %r
}

;--- after.ll
define i32 @other_product(i32 %x, i32 %y, i32 %z) {
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %inner = mul i32 %a, %b
  %outer = mul i32 %c, %d
  %guarded = call i32 asm "", "=v,0"(i32 %outer)
  %other = sub i32 %guarded, %z
  %r = add i32 %outer, %other
  ret i32 %r
}
