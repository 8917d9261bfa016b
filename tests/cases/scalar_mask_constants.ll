; RUN: %python %tools/run_case.py %s
; why: LLVM's ConstantFolding.cpp folds these three exactly; wavefold neither folds nor lists them.
; deny: s\.wqm|s\.quadmask|s\.bitreplicate
target triple = "amdgcn-amd-amdhsa"

define i64 @f() #0 {
  %a = call i32 @llvm.amdgcn.s.wqm.i32(i32 1)
  %b = call i32 @llvm.amdgcn.s.quadmask.i32(i32 17)
  %s = add i32 %a, %b
  %c = call i64 @llvm.amdgcn.s.bitreplicate(i32 5)
  %w = zext i32 %s to i64
  %r = add i64 %c, %w
  ret i64 %r
}

attributes #0 = { "target-cpu"="gfx1100" }
