; RUN: %python %tools/run_case.py %s
; why: The generic processor does not fix the wave size, so the query must stay.
; want: amdgcn\.wavefrontsize
target triple = "amdgcn-amd-amdhsa"

define i32 @f() #0 {
  %r = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %r
}

attributes #0 = { "target-cpu"="generic" }
