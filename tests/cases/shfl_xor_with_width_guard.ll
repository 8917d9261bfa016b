; RUN: %python %tools/run_case.py %s
; why: A HIP-style xor shuffle wraps its lane in a range check that is constant per lane, and should still become DPP.
; want: amdgcn\.(update|mov)\.dpp
; deny: ds\.bpermute
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %v) #0 {
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %peer = xor i32 %id, 1
  %next = add i32 %id, 16
  %end = and i32 %next, -16
  %in = icmp slt i32 %peer, %end
  %src = select i1 %in, i32 %peer, i32 %id
  %at = shl i32 %src, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %at, i32 %v)
  ret i32 %r
}

attributes #0 = { "target-cpu"="gfx90a" }
