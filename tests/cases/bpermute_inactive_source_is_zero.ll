; RUN: %python %tools/run_case.py %s
; why: Only odd lanes run the call, so lane 0 is inactive and bpermute returns zero rather than the uniform value.
; flags: --strict
; deny: phi [^\n]*\[ 77,
; deny: select [^\n]*i32 77, i32 1\b
target triple = "amdgcn-amd-amdhsa"

define i32 @f() #0 {
entry:
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %odd = trunc i32 %id to i1
  br i1 %odd, label %then, label %done
then:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 77)
  br label %done
done:
  %o = phi i32 [ %r, %then ], [ 1, %entry ]
  ret i32 %o
}

attributes #0 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize32" }
