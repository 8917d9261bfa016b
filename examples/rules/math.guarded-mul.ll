target triple = "amdgcn-amd-amdhsa"

define float @example(float %x, float %y) "target-cpu"="gfx1030" {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %o = or i1 %s, %t
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}
