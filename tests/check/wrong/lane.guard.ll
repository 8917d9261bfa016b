; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @guards_the_wrong_value: a wrong value in the result
; DIFFERS @row_mask_in_wave64: poison in the result

;--- before.ll
; A guard gives back the move's result, not its source.
define i32 @guards_the_wrong_value(i32 %x) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = sub i32 %x, %s
  ret i32 %r
}

; A row mask of 3 keeps a move from fusing, but in wave64 it also leaves two rows out.
define i32 @row_mask_in_wave64(i32 %x) "target-features"="+wavefrontsize64" {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = sub i32 %x, %s
  ret i32 %r
}

;--- after.ll
define i32 @guards_the_wrong_value(i32 %x) {
  %s = call i32 asm "", "=v,0"(i32 %x)
  %r = sub i32 %x, %s
  ret i32 %r
}

define i32 @row_mask_in_wave64(i32 %x) "target-features"="+wavefrontsize64" {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 3, i32 15, i1 true)
  %r = sub i32 %x, %s
  ret i32 %r
}
