; A pair of selects over a pair of phis is packed after the phis, not in a block that feeds them.
; RUN: %fold -mcpu=gfx1100 --assume=d16-pack %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK: [[PAIR:%.*]] = phi <2 x half>
; CHECK-NEXT: select i1 %d, <2 x half> zeroinitializer, <2 x half> [[PAIR]]
define amdgpu_ps <2 x half> @f(<8 x i32> inreg %img, i32 %x, i1 %c, i1 %d) {
entry:
  br i1 %c, label %read, label %merge
read:
  %v = call <2 x float> @llvm.amdgcn.image.load.1d.v2f32.i32(i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %r = extractelement <2 x float> %v, i32 0
  %g = extractelement <2 x float> %v, i32 1
  br label %merge
merge:
  %red = phi float [ 1.0, %entry ], [ %r, %read ]
  %green = phi float [ 1.0, %entry ], [ %g, %read ]
  %low = select i1 %d, float 0.0, float %red
  %high = select i1 %d, float 0.0, float %green
  %packed = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %low, float %high)
  ret <2 x half> %packed
}
