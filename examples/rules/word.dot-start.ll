target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %a, i32 %b) "target-cpu"="gfx942" {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 false)
  ret i32 %r
}
