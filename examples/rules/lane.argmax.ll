; flags: -mcpu=gfx1030 --assume=full-waves
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %x, i32 %y) {
  %lane.low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lane.low)
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %y, 1023
  %ov2.index = xor i32 %lane, 2
  %ov2.address = shl i32 %ov2.index, 2
  %ov2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %ov2.address, i32 %v0)
  %oi2.index = xor i32 %lane, 2
  %oi2.address = shl i32 %oi2.index, 2
  %oi2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %oi2.address, i32 %i0)
  %better2 = icmp sgt i32 %ov2, %v0
  %ties2 = icmp eq i32 %ov2, %v0
  %before2 = icmp slt i32 %oi2, %i0
  %wins_tie2 = and i1 %ties2, %before2
  %takes2 = or i1 %better2, %wins_tie2
  %v2 = select i1 %takes2, i32 %ov2, i32 %v0
  %i2 = select i1 %takes2, i32 %oi2, i32 %i0
  %ov1.index = xor i32 %lane, 1
  %ov1.address = shl i32 %ov1.index, 2
  %ov1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %ov1.address, i32 %v2)
  %oi1.index = xor i32 %lane, 1
  %oi1.address = shl i32 %oi1.index, 2
  %oi1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %oi1.address, i32 %i2)
  %better1 = icmp sgt i32 %ov1, %v2
  %ties1 = icmp eq i32 %ov1, %v2
  %before1 = icmp slt i32 %oi1, %i2
  %wins_tie1 = and i1 %ties1, %before1
  %takes1 = or i1 %better1, %wins_tie1
  %v1 = select i1 %takes1, i32 %ov1, i32 %v2
  %i1 = select i1 %takes1, i32 %oi1, i32 %i2
  ret i32 %i1
}
