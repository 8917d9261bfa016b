; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 %s
; DIFFERS @halves: a wrong value in the result

;--- before.ll
; Each half of the wave reads its own lane 5.
define i32 @halves(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 20, i32 %x)
  ret i32 %r
}

;--- after.ll
define i32 @halves(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 5)
  ret i32 %r
}
