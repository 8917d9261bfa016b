; RUN: %fold -mcpu=gfx1030 --assume=active-sources %s | llc -mcpu=gfx1030 | FileCheck %s
; The back end folds the moves into the instructions that use them.

target triple = "amdgcn--"

; CHECK-LABEL: sum:
; CHECK-COUNT-4: v_add_f32_dpp
; CHECK-NEXT: s_setpc
define float @sum(float %x) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %bits8 = bitcast float %x to i32
  %word8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %bits8)
  %moved8 = bitcast i32 %word8 to float
  %sum8 = fadd float %x, %moved8
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %bits4 = bitcast float %sum8 to i32
  %word4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %bits4)
  %moved4 = bitcast i32 %word4 to float
  %sum4 = fadd float %sum8, %moved4
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %sum4 to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = fadd float %sum4, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum2 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = fadd float %sum2, %moved1
  ret float %sum1
}

; CHECK-LABEL: maximum:
; CHECK-COUNT-4: v_max_f32_dpp
define float @maximum(float %x) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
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

; CHECK-LABEL: scan:
; CHECK-COUNT-4: v_min_u32_dpp
define i32 @scan(i32 %x) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %column1 = and i32 %lane, 31
  %first1 = icmp ult i32 %column1, 1
  %below1 = sub i32 %lane, 1
  %index1 = select i1 %first1, i32 %lane, i32 %below1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %x)
  %sum1 = call i32 @llvm.umin.i32(i32 %x, i32 %moved1)
  %kept1 = select i1 %first1, i32 %x, i32 %sum1
  %column2 = and i32 %lane, 31
  %first2 = icmp ult i32 %column2, 2
  %below2 = sub i32 %lane, 2
  %index2 = select i1 %first2, i32 %lane, i32 %below2
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %kept1)
  %sum2 = call i32 @llvm.umin.i32(i32 %kept1, i32 %moved2)
  %kept2 = select i1 %first2, i32 %kept1, i32 %sum2
  %column4 = and i32 %lane, 31
  %first4 = icmp ult i32 %column4, 4
  %below4 = sub i32 %lane, 4
  %index4 = select i1 %first4, i32 %lane, i32 %below4
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %kept2)
  %sum4 = call i32 @llvm.umin.i32(i32 %kept2, i32 %moved4)
  %kept4 = select i1 %first4, i32 %kept2, i32 %sum4
  %column8 = and i32 %lane, 31
  %first8 = icmp ult i32 %column8, 8
  %below8 = sub i32 %lane, 8
  %index8 = select i1 %first8, i32 %lane, i32 %below8
  %address8 = shl i32 %index8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %kept4)
  %sum8 = call i32 @llvm.umin.i32(i32 %kept4, i32 %moved8)
  %kept8 = select i1 %first8, i32 %kept4, i32 %sum8
  %column16 = and i32 %lane, 31
  %first16 = icmp ult i32 %column16, 16
  %below16 = sub i32 %lane, 16
  %index16 = select i1 %first16, i32 %lane, i32 %below16
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %kept8)
  %sum16 = call i32 @llvm.umin.i32(i32 %kept8, i32 %moved16)
  %kept16 = select i1 %first16, i32 %kept8, i32 %sum16
  ret i32 %kept16
}

; CHECK-LABEL: by_hand:
; CHECK: v_add_nc_u32_dpp
define i32 @by_hand(i32 %v) noinline {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, i32 177, i32 15, i32 15, i1 false)
  %s = add i32 %r, %v
  ret i32 %s
}
