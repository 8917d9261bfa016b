; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s
; DIFFERS @upper_half: poison in the result
; DIFFERS @high: a wrong value in the result

;--- before.ll
; In wave64 mbcnt.lo reaches 32.
define i32 @upper_half() {
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  ret i32 %r
}

; And mbcnt.hi counts.
define i32 @high(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %x)
  ret i32 %r
}

;--- after.ll
define i32 @upper_half() {
  %r = call range(i32 0, 32) i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  ret i32 %r
}

define i32 @high(i32 %x, i32 inreg %u) {
  ret i32 %x
}
