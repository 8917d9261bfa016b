; RUN: %python %tools/run_case.py %s
; why: Sources disagree on whether a channel dropped from a dmask with gaps is still written, so the zero for alpha must stay.
; want: image\.store\.2d[\w.]*\(<2 x float> [^\n]*?, i32 9, 
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @f(<8 x i32> inreg %img, i32 %x, i32 %y, float %r) #0 {
  %d = insertelement <2 x float> zeroinitializer, float %r, i32 0
  call void @llvm.amdgcn.image.store.2d.v2f32.i32.v8i32(<2 x float> %d, i32 9, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
