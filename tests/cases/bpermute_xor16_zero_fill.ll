; RUN: %python %tools/run_case.py %s
; why: Bpermute gives zero for an inactive source lane, so its replacement must not leave that lane undefined or read through the exec mask.
; want: ds\.swizzle|permlanex16[^\n]*i1 false, i1 true\)|permlanex16[\w.]*\(i32 0,[^\n]*i1 false, i1 false\)
; deny: ds\.bpermute
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %v) #0 {
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %src = xor i32 %id, 16
  %at = shl i32 %src, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %at, i32 %v)
  ret i32 %r
}

attributes #0 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize32" }
