; RUN: %differs -mcpu=gfx942 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @denormals_are_kept: a wrong value in the result

;--- before.ll
define float @denormals_are_kept(<2 x half> %a, <2 x half> %b, float %c) {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r.0 = fadd reassoc contract float %c, %t0
  %r = fadd reassoc contract float %r.0, %t1
  ret float %r
}

;--- after.ll
define float @denormals_are_kept(<2 x half> %a, <2 x half> %b, float %c) {
  %r = call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> %b, float %c, i1 false)
  ret float %r
}
