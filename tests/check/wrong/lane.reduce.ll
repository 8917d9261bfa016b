; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-- %s
; DIFFERS @float_order: a wrong value in the result
; DIFFERS @lost_step: a wrong value in the result

;--- before.ll
define float @float_order(float %x) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %x to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = fadd float %x, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum2 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = fadd float %sum2, %moved1
  ret float %sum1
}

define i32 @lost_step(i32 %x) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %x)
  %sum2 = add i32 %x, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sum2)
  %sum1 = add i32 %sum2, %moved1
  ret i32 %sum1
}

;--- after.ll
define float @float_order(float %x) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %x to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = fadd float %x, %moved1
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %sum1 to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = fadd float %sum1, %moved2
  ret float %sum2
}

define i32 @lost_step(i32 %x) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %x)
  %sum1 = add i32 %x, %moved1
  ret i32 %sum1
}
