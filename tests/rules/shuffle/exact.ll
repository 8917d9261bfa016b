; RUN: %fold %s | FileCheck %s
; With no flags an inactive source still gives 0. The checker tries partial waves and any lanes.

target triple = "amdgcn--"

; A norm that sums over 64 lanes counts on that in a block of 32.
; CHECK-LABEL: @wider_than_its_block(
; CHECK: ds.bpermute
; CHECK-NOT: {{readlane|swap}}
; CHECK: ret
define float @wider_than_its_block(float %x) "target-cpu"="gfx90a" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %x to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = fadd reassoc float %x, %moved32
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %bits16 = bitcast float %sum32 to i32
  %word16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %bits16)
  %moved16 = bitcast i32 %word16 to float
  %sum16 = fadd reassoc float %sum32, %moved16
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum16 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = fadd reassoc float %sum16, %moved1
  ret float %sum1
}

; It is NaN only if every lane is active and holds one.
; CHECK-LABEL: @maximum_of_wave(
; CHECK: [[NANS:%.*]] = call i32 @llvm.amdgcn.ballot
; CHECK-NEXT: icmp ne i32 [[NANS]], -1
; CHECK-COUNT-5: call nnan float @llvm.maxnum
define float @maximum_of_wave(float %x) "target-cpu"="gfx1100" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %bits16 = bitcast float %x to i32
  %word16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %bits16)
  %moved16 = bitcast i32 %word16 to float
  %sum16 = call float @llvm.maxnum.f32(float %x, float %moved16)
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %bits8 = bitcast float %sum16 to i32
  %word8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %bits8)
  %moved8 = bitcast i32 %word8 to float
  %sum8 = call float @llvm.maxnum.f32(float %sum16, float %moved8)
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %bits4 = bitcast float %sum8 to i32
  %word4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %bits4)
  %moved4 = bitcast i32 %word4 to float
  %sum4 = call float @llvm.maxnum.f32(float %sum8, float %moved4)
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %sum4 to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = call float @llvm.maxnum.f32(float %sum4, float %moved2)
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum2 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = call float @llvm.maxnum.f32(float %sum2, float %moved1)
  ret float %sum1
}

; CHECK-LABEL: @one_lane(
; CHECK: [[READ:%.*]] = call i32 @llvm.amdgcn.readlane.i32(i32 %v, i32 0)
; CHECK-NEXT: ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 [[READ]], i32 0
define i32 @one_lane(i32 %v) "target-cpu"="gfx90a" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %offset = shl i32 %lane, 2
  %address = and i32 %offset, -256
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; Helper lanes are active for some instructions and not for others.
; CHECK-LABEL: @one_lane_of_pixels(
; CHECK: ds.bpermute
define amdgpu_ps float @one_lane_of_pixels(i32 %v, i32 inreg %address) "target-cpu"="gfx900" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %result = bitcast i32 %r to float
  ret float %result
}
