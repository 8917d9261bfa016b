; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @selector_below_13: a wrong value in the result

;--- before.ll
define i32 @selector_below_13(i32 %x) {
  %b0 = and i32 %x, u0xff
  %z0 = icmp eq i32 %b0, 0
  %m0 = select i1 %z0, i32 0, i32 u0xff
  %b1 = and i32 %x, u0xff00
  %z1 = icmp eq i32 %b1, 0
  %m1 = select i1 %z1, i32 0, i32 u0xff00
  %b2 = and i32 %x, u0xff0000
  %z2 = icmp eq i32 %b2, 0
  %m2 = select i1 %z2, i32 0, i32 u0xff0000
  %b3 = and i32 %x, u0xff000000
  %z3 = icmp eq i32 %b3, 0
  %m3 = select i1 %z3, i32 0, i32 u0xff000000
  %low = or i32 %m0, %m1
  %high = or i32 %m2, %m3
  %r = or i32 %low, %high
  ret i32 %r
}

;--- after.ll
define i32 @selector_below_13(i32 %x) {
  %r = call i32 @llvm.amdgcn.perm(i32 0, i32 0, i32 %x)
  ret i32 %r
}
