target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %a, i32 %b, i32 %c) "target-cpu"="gfx1100" {
  %d = call i32 @llvm.amdgcn.udot4(i32 %a, i32 %b, i32 0, i1 false)
  %s = and i32 %c, 63
  %r = mul i32 %d, %s
  ret i32 %r
}
