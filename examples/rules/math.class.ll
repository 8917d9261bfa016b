target triple = "amdgcn-amd-amdhsa"

define i1 @example(float %x) "target-cpu"="gfx1030" {
  %r = call i1 @llvm.amdgcn.class.f32(float %x, i32 3)
  ret i1 %r
}
