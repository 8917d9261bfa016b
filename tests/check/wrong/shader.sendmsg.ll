; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @id_3_before_gfx11: poison in a side effect

;--- before.ll
define void @id_3_before_gfx11(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %i)
  ret void
}

;--- after.ll
define void @id_3_before_gfx11(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 poison)
  ret void
}
