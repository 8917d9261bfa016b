target triple = "amdgcn-amd-amdhsa"

define i32 @swap_neighbours(i32 %value) "target-cpu"="gfx1100" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %peer = xor i32 %lane, 1
  %address = shl i32 %peer, 2
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %value)
  ret i32 %moved
}
