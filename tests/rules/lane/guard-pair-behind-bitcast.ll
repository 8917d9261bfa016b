; A guard holds the pair, but ctlz may still take its halves, and the store then loses them.
; RUN: wavefold -mcpu=gfx1201 -S %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK:      [[LOW:%.*]] = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x,
; CHECK-NEXT: call i32 asm "", "=v,0"(i32 [[LOW]])
; CHECK:      [[HIGH:%.*]] = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %y,
; CHECK-NEXT: call i32 asm "", "=v,0"(i32 [[HIGH]])
define void @pair(ptr addrspace(1) %out, i32 %x, i32 %y) convergent {
  %low = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 68, i32 15, i32 15, i1 true)
  %high = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %y, i32 68, i32 15, i32 15, i1 true)
  %half = insertelement <2 x i32> poison, i32 %low, i32 0
  %both = insertelement <2 x i32> %half, i32 %high, i32 1
  %pair = bitcast <2 x i32> %both to i64
  %zeros = call i64 @llvm.ctlz.i64(i64 %pair, i1 false)
  %held = call i64 asm "", "=v,0"(i64 %pair) convergent
  store volatile i64 %zeros, ptr addrspace(1) %out
  store volatile i64 %pair, ptr addrspace(1) %out
  store volatile i64 %held, ptr addrspace(1) %out
  ret void
}
