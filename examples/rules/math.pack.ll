target triple = "amdgcn-amd-amdhsa"

define <2 x i16> @example() "target-cpu"="gfx1030" {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pk.u16(i32 poison, i32 poison)
  ret <2 x i16> %r
}
