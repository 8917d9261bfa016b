; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @unbounded: poison in the result

;--- before.ll
; Without bound_ctrl a row's first lane keeps it.
define i32 @unbounded(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %x, i32 273, i32 15, i32 15, i1 false)
  ret i32 %r
}

;--- after.ll
define i32 @unbounded(i32 %x, i32 %old, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 273, i32 15, i32 15, i1 false)
  ret i32 %r
}
