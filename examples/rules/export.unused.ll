target triple = "amdgcn-amd-amdhsa"

define void @example(float %x, float %y, float %z) "target-cpu"="gfx1030" {
  call void @llvm.amdgcn.exp.f32(i32 0, i32 3, float %x, float %y, float %z, float 1.0, i1 true, i1 true)
  ret void
}
