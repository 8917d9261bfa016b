; RUN: %fold -mcpu=gfx900 --assume=active-sources %s | FileCheck %s
; A lane that dies between two steps has already given its value.

target triple = "amdgcn--"

; CHECK-LABEL: @killed_between(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
; CHECK: llvm.amdgcn.kill
define amdgpu_ps float @killed_between(i32 %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %moved32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %x)
  %sum32 = add i32 %x, %moved32
  %lives = icmp ne i32 %x, 3
  call void @llvm.amdgcn.kill(i1 %lives)
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %sum32)
  %sum16 = add i32 %sum32, %moved16
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %sum16)
  %sum8 = add i32 %sum16, %moved8
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %sum8)
  %sum4 = add i32 %sum8, %moved4
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %sum4)
  %sum2 = add i32 %sum4, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sum2)
  %sum1 = add i32 %sum2, %moved1
  %r = bitcast i32 %sum1 to float
  ret float %r
}
