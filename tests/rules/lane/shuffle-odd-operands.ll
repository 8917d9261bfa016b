; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; Lanes outside the bank mask get undef, which another lane's poison does not refine.
; CHECK-LABEL: @undef_is_not_poison(
; CHECK-NOT: i32 15, i32 15
; CHECK: ret
define i32 @undef_is_not_poison(i32 %x) {
  %v = shl nuw i32 %x, 1
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %v, i32 321, i32 15, i32 3, i1 false)
  ret i32 %r
}

; inverse.ballot is convergent in LLVM 22 and not in 19, where a token on it would not verify.
; CHECK-LABEL: @token(
; CHECK: inverse.ballot
define i32 @token(i32 %v) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %odd = and i32 %lane, 1
  %step = shl i32 %odd, 4
  %source = xor i32 %lane, %step
  %address = shl i32 %source, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v) [ "convergencectrl"(token %token) ]
  ret i32 %r
}
