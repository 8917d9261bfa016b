target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %i) "target-cpu"="gfx1030" {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %i, i32 8, i32 4)
  ret i32 %r
}
