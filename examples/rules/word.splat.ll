target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %x) "target-cpu"="gfx1100" {
  %s = lshr i32 %x, 16
  %b = and i32 %s, 255
  %r = mul i32 %b, 16843009
  ret i32 %r
}
