target triple = "amdgcn-amd-amdhsa"

define half @example(i32 %x) "target-cpu"="gfx1100" {
  %byte = and i32 %x, 255
  %n = sub i32 %byte, 128
  %r = sitofp i32 %n to half
  ret half %r
}
