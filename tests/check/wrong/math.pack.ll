; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @one_side_spreads: poison in the result

;--- before.ll
define <2 x i16> @one_side_spreads(i32 %i) {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pk.u16(i32 %i, i32 poison)
  ret <2 x i16> %r
}

;--- after.ll
define <2 x i16> @one_side_spreads(i32 %i) {
  ret <2 x i16> poison
}
