; RUN: %python %tools/run_case.py %s
; why: Only blue and the residency word are used, so the other three channels need not be fetched.
; want: i32 \} @llvm\.amdgcn\.image\.load\.2d[\w.]*\(i32 4,[^\n]*, i32 1, i32 0\)
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(<8 x i32> inreg %img, i32 %x, i32 %y) #0 {
  %v = call { <4 x float>, i32 } @llvm.amdgcn.image.load.2d.sl_v4f32i32s.i32.v8i32(i32 15, i32 %x, i32 %y, <8 x i32> %img, i32 1, i32 0)
  %c = extractvalue { <4 x float>, i32 } %v, 0
  %st = extractvalue { <4 x float>, i32 } %v, 1
  %b = extractelement <4 x float> %c, i32 2
  %ok = icmp eq i32 %st, 0
  %r = select i1 %ok, float %b, float 1.0
  ret float %r
}

attributes #0 = { "target-cpu"="gfx1030" }
