target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %x) "target-cpu"="gfx1100" {
  %s = lshr i32 %x, 4
  %o = or i32 %s, -16
  %r = add i32 %o, 8
  ret i32 %r
}
