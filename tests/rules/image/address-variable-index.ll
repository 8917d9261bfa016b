; An element of an extended vector fits 16 bits whichever element it is.
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,SEXT
; RUN: %fold -mcpu=gfx1200 %s | FileCheck %s --check-prefixes=CHECK,NOSEXT
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @coordinate(
; CHECK-NEXT: [[U:%.*]] = extractelement <2 x half> %halves, i32 %i
; CHECK-NEXT: sample.1d{{.*}}(i32 1, half [[U]],
define amdgpu_ps float @coordinate(<8 x i32> inreg %img, <4 x i32> inreg %smp, <2 x half> %halves, i32 %i) {
  %wide = fpext <2 x half> %halves to <2 x float>
  %u = extractelement <2 x float> %wide, i32 %i
  %v = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @gradients(
; CHECK: sample.d.1d{{.*}}(i32 1, half %{{.*}}, half 0xH3C00, float %u,
define amdgpu_ps float @gradients(<8 x i32> inreg %img, <4 x i32> inreg %smp, <2 x half> %halves, i32 %i, float %u) {
  %wide = fpext <2 x half> %halves to <2 x float>
  %du = extractelement <2 x float> %wide, i32 %i
  %v = call float @llvm.amdgcn.image.sample.d.1d(i32 1, float %du, float 1.0, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @signed(
; SEXT: load.1d{{.*}}(i32 1, i16 %
; NOSEXT: load.1d{{.*}}(i32 1, i32 %x,
define amdgpu_ps float @signed(<8 x i32> inreg %img, <2 x i16> %shorts, i32 %i) {
  %wide = sext <2 x i16> %shorts to <2 x i32>
  %x = extractelement <2 x i32> %wide, i32 %i
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @only_one_element_is_extended(
; CHECK: sample.1d{{.*}}(i32 1, float %u,
define amdgpu_ps float @only_one_element_is_extended(<8 x i32> inreg %img, <4 x i32> inreg %smp, <2 x half> %halves, float %other, i32 %i) {
  %wide = fpext <2 x half> %halves to <2 x float>
  %mixed = insertelement <2 x float> %wide, float %other, i32 1
  %u = extractelement <2 x float> %mixed, i32 %i
  %v = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @half_of_a_wider_element(
; CHECK: load.1d{{.*}}(i32 1, i32 %x,
define amdgpu_ps float @half_of_a_wider_element(<8 x i32> inreg %img, <2 x i16> %shorts, i32 %i) {
  %wide = sext <2 x i16> %shorts to <2 x i64>
  %long = extractelement <2 x i64> %wide, i32 %i
  %words = bitcast i64 %long to <2 x i32>
  %x = extractelement <2 x i32> %words, i32 1
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}
