; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-- %s
; DIFFERS @halves_exchanged: a wrong value in the result

;--- before.ll
define i16 @halves_exchanged(i16 %a, i16 %b, i32 %address) {
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %y.wide = zext i16 %b to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide)
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

;--- after.ll
define i16 @halves_exchanged(i16 %a, i16 %b, i32 %address) {
  %low = zext i16 %b to i32
  %wide = zext i16 %a to i32
  %high = shl i32 %wide, 16
  %both = or i32 %high, %low
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %both)
  %x = trunc i32 %word to i16
  %top = lshr i32 %word, 16
  %y = trunc i32 %top to i16
  %r = sub i16 %x, %y
  ret i16 %r
}
