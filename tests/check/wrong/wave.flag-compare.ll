; RUN: %differs -mtriple=amdgcn-- -mcpu=gfx900 %s
; DIFFERS @f: a wrong value in the result

;--- before.ll
; The number may be 2.
define i1 @f(float %a, i32 %x) {
  %c = fcmp ogt float %a, 0.0
  %flag = zext i1 %c to i32
  %bits = and i32 %x, 3
  %r = icmp eq i32 %bits, %flag
  ret i1 %r
}

;--- after.ll
define i1 @f(float %a, i32 %x) {
  %c = fcmp ogt float %a, 0.0
  %bits = and i32 %x, 3
  %flips = icmp eq i32 %bits, 0
  %r = xor i1 %c, %flips
  ret i1 %r
}
