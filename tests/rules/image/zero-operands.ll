; families.test covers literal zeros on every intrinsic.
; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,CLAMP
; RUN: %fold -mcpu=gfx1030 --strict %s | FileCheck %s --check-prefixes=CHECK,STRICT
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @negative_lod(
; CLAMP: sample.lz.1d
; STRICT: sample.l.1d
define amdgpu_ps float @negative_lod(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call float @llvm.amdgcn.image.sample.l.1d(i32 1, float %u, float -0.5, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @nan_lod(
; CHECK: sample.l.1d
define amdgpu_ps float @nan_lod(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call float @llvm.amdgcn.image.sample.l.1d(i32 1, float %u, float 0xFFF8000000000000, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @lod_that_cannot_be_positive(
; CLAMP-NOT: uitofp
; CLAMP: sample.lz.1d
; STRICT: sample.l.1d
define amdgpu_ps float @lod_that_cannot_be_positive(<8 x i32> inreg %img, <4 x i32> inreg %smp, i32 %n, float %u) {
  %f = uitofp i32 %n to float
  %lod = fneg float %f
  %v = call float @llvm.amdgcn.image.sample.l.1d(i32 1, float %u, float %lod, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @lod_negative_or_nan(
; CHECK: sample.l.1d
define amdgpu_ps float @lod_negative_or_nan(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %w) {
  %f = call float @llvm.fabs.f32(float %w)
  %lod = fneg float %f
  %v = call float @llvm.amdgcn.image.sample.l.1d(i32 1, float %u, float %lod, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @lod_zero_of_either_sign(
; CHECK-NOT: select
; CHECK: sample.lz.1d
define amdgpu_ps float @lod_zero_of_either_sign(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, i1 %c) {
  %lod = select i1 %c, float 0.0, float -0.0
  %v = call float @llvm.amdgcn.image.sample.l.1d(i32 1, float %u, float %lod, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @bias_behind_casts(
; CHECK-NEXT: image.sample.1d
define amdgpu_ps float @bias_behind_casts(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %i = insertelement <2 x i32> undef, i32 0, i32 1
  %f = bitcast <2 x i32> %i to <2 x float>
  %bias = extractelement <2 x float> %f, i32 1
  %v = call float @llvm.amdgcn.image.sample.b.1d(i32 1, float %bias, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @negative_bias(
; CHECK: sample.b.1d
define amdgpu_ps float @negative_bias(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call float @llvm.amdgcn.image.sample.b.1d(i32 1, float -1.0, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @mip_from_known_bits(
; CHECK-NEXT: image.load.1d
define amdgpu_ps float @mip_from_known_bits(<8 x i32> inreg %img, i32 %x, i32 %n) {
  %low = and i32 %n, 15
  %mip = lshr i32 %low, 4
  %v = call float @llvm.amdgcn.image.load.mip.1d(i32 1, i32 %x, i32 %mip, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @mip_zero_or_one(
; CHECK: image.load.mip.1d
define amdgpu_ps float @mip_zero_or_one(<8 x i32> inreg %img, i32 %x, i32 %n) {
  %low = and i32 %n, 31
  %mip = lshr i32 %low, 4
  %v = call float @llvm.amdgcn.image.load.mip.1d(i32 1, i32 %x, i32 %mip, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @offset_from_range(
; CHECK-NEXT: image.sample.lz.1d
define amdgpu_ps float @offset_from_range(<8 x i32> inreg %img, <4 x i32> inreg %smp, i32 %n, float %u) {
  %small = urem i32 %n, 5
  %offset = udiv i32 %small, 5
  %v = call float @llvm.amdgcn.image.sample.lz.o.1d(i32 1, i32 %offset, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @zero_gradients(
; CLAMP: sample.lz.1d
; STRICT: sample.d.1d
define amdgpu_ps float @zero_gradients(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %v = call float @llvm.amdgcn.image.sample.d.1d(i32 1, float 0.0, float -0.0, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @one_gradient_is_not_zero(
; CHECK: sample.d.1d
define amdgpu_ps float @one_gradient_is_not_zero(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %w) {
  %v = call float @llvm.amdgcn.image.sample.d.1d(i32 1, float 0.0, float %w, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}
