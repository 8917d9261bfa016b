; The processors and triples that LLVM 23 adds, with its back end.
; REQUIRES: llvm-23
; RUN: %fold -mcpu=gfx1154 %s | FileCheck %s --check-prefixes=CHECK,IEEE
; RUN: %fold -mtriple=amdgpu11-amd-amdhsa %s | FileCheck %s --check-prefixes=CHECK,IEEE
; RUN: %fold -mtriple=amdgpu11.71-amd-amdhsa %s | FileCheck %s --check-prefixes=CHECK,NUMBER
; RUN: for processor in gfx1170 gfx11-7-generic gfx12-5-generic gfx1310 gfx13-generic; do \
; RUN:   %fold -mcpu=$processor %s | FileCheck %s --check-prefixes=CHECK,NUMBER || exit; \
; RUN: done
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @shuffle(
; CHECK: update.dpp
define float @shuffle(float %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %partner = xor i32 %lane, 1
  %address = shl i32 %partner, 2
  %bits = bitcast float %v to i32
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %r = bitcast i32 %moved to float
  ret float %r
}

; From gfx1170 on there is no IEEE mode.
; CHECK-LABEL: @signalling(
; IEEE-NEXT: ret float 0x7FF
; NUMBER-NEXT: call float @llvm.{{minnum|minimumnum}}.f32(float %x, float %y)
define float @signalling(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float +snan(0x1))
  ret float %r
}
