target triple = "amdgcn-amd-amdhsa"

define float @example(<2 x half> %a, <2 x half> %b, float %c) "target-cpu"="gfx942" "denormal-fp-math"="preserve-sign,preserve-sign" {
  %x = fpext <2 x half> %a to <2 x float>
  %y = fpext <2 x half> %b to <2 x float>
  %both = fmul contract <2 x float> %x, %y
  %low = extractelement <2 x float> %both, i32 0
  %high = extractelement <2 x float> %both, i32 1
  %sum = fadd reassoc contract float %c, %low
  %r = fadd reassoc contract float %sum, %high
  ret float %r
}
