; RUN: %differs -mtriple=amdgcn-- -mcpu=gfx900 %s
; DIFFERS @f: poison in the result

;--- before.ll
; The flags of one select say nothing of the other.
define i32 @f(i1 %c, i1 %d, float %a, float %b, i32 %address) {
  %a.bits = bitcast float %a to i32
  %b.bits = bitcast float %b to i32
  %own = select nnan i1 %c, float %a, float %b
  %bits = select i1 %c, i32 %a.bits, i32 %b.bits
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  ret i32 %word
}

;--- after.ll
define i32 @f(i1 %c, i1 %d, float %a, float %b, i32 %address) {
  %a.bits = bitcast float %a to i32
  %b.bits = bitcast float %b to i32
  %own = select nnan i1 %c, float %a, float %b
  %bits = bitcast float %own to i32
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  ret i32 %word
}
