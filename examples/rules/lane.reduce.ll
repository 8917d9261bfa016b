; flags: --assume=active-sources
target triple = "amdgcn-amd-amdhsa"

define i32 @sum(i32 %x) "target-cpu"="gfx1100" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %partner16 = xor i32 %lane, 16
  %address16 = shl i32 %partner16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %x)
  %sum16 = add i32 %x, %moved16
  %partner8 = xor i32 %lane, 8
  %address8 = shl i32 %partner8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %sum16)
  %sum8 = add i32 %sum16, %moved8
  %partner4 = xor i32 %lane, 4
  %address4 = shl i32 %partner4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %sum8)
  %sum4 = add i32 %sum8, %moved4
  %partner2 = xor i32 %lane, 2
  %address2 = shl i32 %partner2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %sum4)
  %sum2 = add i32 %sum4, %moved2
  %partner1 = xor i32 %lane, 1
  %address1 = shl i32 %partner1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sum2)
  %sum1 = add i32 %sum2, %moved1
  ret i32 %sum1
}
