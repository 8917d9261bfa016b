; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s
; DIFFERS @all_lanes: a wrong value in the result

;--- before.ll
; Inactive lanes must stay out of the mask.
define i64 @all_lanes(float %x, float %y) {
  %c = fcmp one float %x, %y
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  ret i64 %r
}

;--- after.ll
define i64 @all_lanes(float %x, float %y) {
  %c = fcmp ueq float %x, %y
  %others = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %r = xor i64 %others, -1
  ret i64 %r
}
