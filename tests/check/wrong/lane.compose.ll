; RUN: %differs -mtriple=amdgcn-- -mcpu=gfx900 %s
; DIFFERS @f: a wrong value in the result

;--- before.ll
; Where a lane is inactive, its partner keeps its own value and does not get 0.
define i32 @f(i32 %x) {
  %r.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 280, i32 15, i32 12, i1 false)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %r.half, i32 %x, i32 264, i32 15, i32 3, i1 false)
  ret i32 %r
}

;--- after.ll
define i32 @f(i32 %x) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 296, i32 15, i32 15, i1 true)
  ret i32 %r
}
