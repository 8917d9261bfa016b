; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,WRITTEN
; RUN: wavefold -mcpu=gfx1100 --stats %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=STATS
; RUN: wavefold -mcpu=gfx1100 --disable=lane.guard %s | FileCheck %s --check-prefixes=CHECK,LEFT
; RUN: wavefold -mcpu=gfx1100 --only=lane.shuffle --limit=1 %s | FileCheck %s --check-prefixes=CHECK,LEFT
; A move that wavefold builds gets its guard whatever the options say, as part of that rewrite.

; STATS: 1 lane.guard

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @built(
; CHECK: update.dpp
; CHECK-NEXT: %s = call i32 asm "", "=v,0"
define i32 @built(i32 %x) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 1
  %address = shl i32 %index, 2
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  %r = sub i32 %x, %s
  ret i32 %r
}

; CHECK-LABEL: @written(
; WRITTEN: asm "", "=v,0"
; LEFT-NOT: asm
define i32 @written(i32 %x) noinline {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = sub i32 %x, %s
  ret i32 %r
}
