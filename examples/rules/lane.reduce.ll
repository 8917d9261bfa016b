target triple = "amdgcn-amd-amdhsa"

define i32 @prefix_sum(i32 %x) "target-cpu"="gfx1100" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %column1 = and i32 %lane, 3
  %first1 = icmp ult i32 %column1, 1
  %below1 = sub i32 %lane, 1
  %index1 = select i1 %first1, i32 %lane, i32 %below1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %x)
  %sum1 = add i32 %x, %moved1
  %kept1 = select i1 %first1, i32 %x, i32 %sum1
  %column2 = and i32 %lane, 3
  %first2 = icmp ult i32 %column2, 2
  %below2 = sub i32 %lane, 2
  %index2 = select i1 %first2, i32 %lane, i32 %below2
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %kept1)
  %sum2 = add i32 %kept1, %moved2
  %kept2 = select i1 %first2, i32 %kept1, i32 %sum2
  ret i32 %kept2
}
