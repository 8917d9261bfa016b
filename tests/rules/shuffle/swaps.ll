; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx950 --assume=active-sources %s | FileCheck %s
; RUN: wavefold -mcpu=gfx950 --assume=active-sources %s | llc -mcpu=gfx950 | FileCheck %s --check-prefix=ASM

target triple = "amdgcn--"

; CHECK-LABEL: @pair(
; CHECK: permlane32.swap
; CHECK-NOT: select
; CHECK: fadd
; ASM-LABEL: pair:
; ASM: v_permlane32_swap
; ASM-NOT: v_permlane32_swap
; ASM: s_setpc
define float @pair(float %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %x to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = fadd float %x, %moved32
  ret float %sum32
}

; CHECK-LABEL: @other_half(
; CHECK: permlane32.swap
; CHECK-NOT: permlane32.swap
; CHECK: select
define i32 @other_half(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %peer = xor i32 %lane, 32
  %fits = icmp ult i32 %peer, 64
  %index = select i1 %fits, i32 %peer, i32 %lane
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @other_half_exact(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @other_half_exact(i32 %v) "wavefold-assume"="no-active-sources" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 32
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @partner_may_be_inactive(
; CHECK-NOT: ret i32 %v
; CHECK: ret i32
define i32 @partner_may_be_inactive(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = or i32 %lane, 32
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}
