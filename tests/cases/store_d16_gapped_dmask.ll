; RUN: %python %tools/run_case.py %s
; why: A D16 store uses its dmask only as a word count (Vega, CDNA2, RDNA1 guides, MIMG DMASK; RDNA3.5 and RDNA4 10.4.2), so halves meant for red and alpha would land in red and green.
; want: image\.store\.2d\.v2f32[\w.]*\(<2 x float> [^\n]*?, i32 9, 
; deny: image\.store\.2d\.v2f16
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @f(<8 x i32> inreg %img, i32 %x, i32 %y, <2 x half> %h) #0 {
  %d = fpext <2 x half> %h to <2 x float>
  call void @llvm.amdgcn.image.store.2d.v2f32.i32.v8i32(<2 x float> %d, i32 9, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  ret void
}

attributes #0 = { "target-cpu"="gfx900" }
