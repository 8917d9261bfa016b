; RUN: %python %tools/run_case.py %s
; why: The loop sums four channels, but alpha is overwritten afterwards, so only three need loading.
; want: image\.load\.2d[\w.]*\(i32 7,
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @f(<8 x i32> inreg %img, i32 %y, i32 %n) #0 {
entry:
  br label %loop
loop:
  %x = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi <4 x float> [ zeroinitializer, %entry ], [ %sum, %loop ]
  %t = call <4 x float> @llvm.amdgcn.image.load.2d.v4f32.i32.v8i32(i32 15, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  %sum = fadd <4 x float> %acc, %t
  %next = add i32 %x, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %r = insertelement <4 x float> %sum, float 1.0, i32 3
  ret <4 x float> %r
}

attributes #0 = { "target-cpu"="gfx1030" }
