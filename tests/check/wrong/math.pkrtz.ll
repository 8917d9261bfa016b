; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @rounds_to_nearest: a wrong value in the result

;--- before.ll
define half @rounds_to_nearest() {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 0x3FF007FFE0000000, float 0.0)
  %t = extractelement <2 x half> %r, i32 0
  ret half %t
}

;--- after.ll
define half @rounds_to_nearest() {
  ret half 0xH3C02
}
