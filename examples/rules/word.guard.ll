target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %x, i32 %y, i32 %z) "target-cpu"="gfx1100" {
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %inner = mul i32 %a, %b
  %outer = mul i32 %c, %d
  %other = sub i32 %inner, %z
  %r = add i32 %outer, %other
  ret i32 %r
}
