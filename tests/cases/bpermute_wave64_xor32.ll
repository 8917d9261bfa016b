; RUN: %python %tools/run_case.py %s
; why: In wave64 on gfx11 bpermute ignores lane bit 5, so xor 32 reads the lane's own value and must not become a half-wave swap.
; deny: permlane64
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %v) #0 {
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %src = xor i32 %id, 32
  %at = shl i32 %src, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %at, i32 %v)
  ret i32 %r
}

attributes #0 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize64" }
