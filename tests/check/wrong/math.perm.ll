; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @swapped_sources: a wrong value in the result

;--- before.ll
define i32 @swapped_sources() {
  %r = call i32 @llvm.amdgcn.perm(i32 1, i32 2, i32 u0x0C0C0C00)
  ret i32 %r
}

;--- after.ll
define i32 @swapped_sources() {
  ret i32 1
}
