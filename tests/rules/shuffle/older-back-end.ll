; The output holds nothing that the back end of --backend-llvm lacks. LLVM 19 cannot select a DPP
; move of 16 bits.

; RUN: %fold -mcpu=gfx942 --backend-llvm=19 %s | FileCheck %s
; CHECK: call i32 @llvm.amdgcn.update.dpp.i32

target triple = "amdgcn-amd-amdhsa"

define i16 @neighbour(i16 %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %other = xor i32 %lane, 1
  %address = shl i32 %other, 2
  %word = zext i16 %x to i32
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %word)
  %half = trunc i32 %moved to i16
  %sum = add i16 %half, %x
  ret i16 %sum
}
