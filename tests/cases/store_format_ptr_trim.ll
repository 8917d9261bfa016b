; RUN: %python %tools/run_case.py %s
; why: Trailing zeros are trimmed from the descriptor-vector form of this store, and the pointer form deserves the same.
; want: buffer\.store\.format[\w.]*\(float 
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @f(ptr addrspace(8) inreg %buf, i32 %i, float %r) #0 {
  %d = insertelement <4 x float> zeroinitializer, float %r, i32 0
  call void @llvm.amdgcn.struct.ptr.buffer.store.format.v4f32(<4 x float> %d, ptr addrspace(8) %buf, i32 %i, i32 0, i32 0, i32 0)
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
