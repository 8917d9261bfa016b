target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %x) "target-cpu"="gfx1100" {
  %nibbles = and i32 %x, u0x0f0f0f0f
  %bytes = bitcast i32 %nibbles to <4 x i8>
  %centred = sub <4 x i8> %bytes, <i8 8, i8 8, i8 8, i8 8>
  %r = bitcast <4 x i8> %centred to i32
  ret i32 %r
}
