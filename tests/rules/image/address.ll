; families.test covers extensions on every intrinsic.
; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,A16,G16,SEXT
; RUN: %fold -mcpu=gfx1200 %s | FileCheck %s --check-prefixes=CHECK,A16,G16,NOSEXT
; RUN: %fold -mcpu=gfx900 %s | FileCheck %s --check-prefixes=CHECK,A16,NOG16,SEXT
; RUN: %fold -mcpu=gfx803 %s | FileCheck %s --check-prefixes=CHECK,NOA16,NOG16,NOSEXT
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @exact_constant(
; A16-NEXT: (i32 1, half %h, half 0xH3800,
; NOA16: (i32 1, float %e, float 5.0
define amdgpu_ps float @exact_constant(<8 x i32> inreg %img, <4 x i32> inreg %smp, half %h) {
  %e = fpext half %h to float
  %v = call float @llvm.amdgcn.image.sample.2d(i32 1, float %e, float 0.5, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @inexact_constant(
; CHECK: (i32 1, float %e, float 2.049
define amdgpu_ps float @inexact_constant(<8 x i32> inreg %img, <4 x i32> inreg %smp, half %h) {
  %e = fpext half %h to float
  %v = call float @llvm.amdgcn.image.sample.2d(i32 1, float %e, float 2049.0, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @bfloat_is_not_half(
; CHECK: (i32 1, float %e,
define amdgpu_ps float @bfloat_is_not_half(<8 x i32> inreg %img, <4 x i32> inreg %smp, bfloat %b) {
  %e = fpext bfloat %b to float
  %v = call float @llvm.amdgcn.image.sample.1d(i32 1, float %e, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @elements_of_an_extended_vector(
; A16-NOT: fpext
; A16: [[U:%.*]] = extractelement <4 x half> %hv, i32 3
; A16: [[W:%.*]] = extractelement <4 x half> %hv, i32 1
; A16: (i32 1, half [[U]], half [[W]],
define amdgpu_ps float @elements_of_an_extended_vector(<8 x i32> inreg %img, <4 x i32> inreg %smp, <4 x half> %hv) {
  %e = fpext <4 x half> %hv to <4 x float>
  %i = bitcast <4 x float> %e to <4 x i32>
  %f = bitcast <4 x i32> %i to <4 x float>
  %p = extractelement <4 x float> %f, i32 3
  %q = extractelement <4 x float> %e, i32 1
  %v = call float @llvm.amdgcn.image.sample.2d(i32 1, float %p, float %q, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @largest_coordinate(
; A16: (i32 1, i16 %s, i16 -1,
define amdgpu_ps float @largest_coordinate(<8 x i32> inreg %img, i16 %s) {
  %e = zext i16 %s to i32
  %v = call float @llvm.amdgcn.image.load.2d(i32 1, i32 %e, i32 65535, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @coordinate_too_large(
; CHECK: (i32 1, i32 %e, i32 65536,
define amdgpu_ps float @coordinate_too_large(<8 x i32> inreg %img, i16 %s) {
  %e = zext i16 %s to i32
  %v = call float @llvm.amdgcn.image.load.2d(i32 1, i32 %e, i32 65536, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @sign_extension(
; SEXT: (i32 1, i16 %s,
; NOSEXT: (i32 1, i32 %e,
define amdgpu_ps float @sign_extension(<8 x i32> inreg %img, i16 %s) {
  %e = sext i16 %s to i32
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %e, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @sign_extension_as_float_bits(
; CHECK: (i32 1, float %f,
define amdgpu_ps float @sign_extension_as_float_bits(<8 x i32> inreg %img, <4 x i32> inreg %smp, i16 %s) {
  %e = sext i16 %s to i32
  %f = bitcast i32 %e to float
  %v = call float @llvm.amdgcn.image.sample.1d(i32 1, float %f, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @halves_of_a_dword(
; A16: (i32 1, i16 %{{.*}}, i16 %
define amdgpu_ps float @halves_of_a_dword(<8 x i32> inreg %img, i32 %n) {
  %low = and i32 %n, 65535
  %high = lshr i32 %n, 16
  %v = call float @llvm.amdgcn.image.load.2d(i32 1, i32 %low, i32 %high, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @seventeen_bits(
; CHECK: (i32 1, i32 %low, i32 %high,
define amdgpu_ps float @seventeen_bits(<8 x i32> inreg %img, i32 %n) {
  %low = and i32 %n, 65535
  %high = lshr i32 %n, 15
  %v = call float @llvm.amdgcn.image.load.2d(i32 1, i32 %low, i32 %high, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @masked_together(
; A16: and <2 x i16> %{{.*}}, <i16 1023, i16 255>
; A16: (i32 1, i16 %{{.*}}, i16 %
define amdgpu_ps float @masked_together(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %p = and i32 %x, 1023
  %q = and i32 %y, 255
  %v = call float @llvm.amdgcn.image.load.2d(i32 1, i32 %p, i32 %q, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @packing_would_add_an_instruction(
; CHECK: (i32 1, i32 %p, i32 %q,
define amdgpu_ps float @packing_would_add_an_instruction(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %p = and i32 %x, 255
  %q = lshr i32 %y, 24
  %v = call float @llvm.amdgcn.image.load.2d(i32 1, i32 %p, i32 %q, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @float_from_small_integer(
; A16: uitofp i16 %{{.*}} to half
; A16: (i32 1, half %h, half %
define amdgpu_ps float @float_from_small_integer(<8 x i32> inreg %img, <4 x i32> inreg %smp, i32 %n, half %h) {
  %e = fpext half %h to float
  %layer = and i32 %n, 2047
  %f = sitofp i32 %layer to float
  %v = call float @llvm.amdgcn.image.sample.1darray(i32 1, float %e, float %f, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @float_from_larger_integer(
; CHECK: (i32 1, float %e, float %f,
define amdgpu_ps float @float_from_larger_integer(<8 x i32> inreg %img, <4 x i32> inreg %smp, i32 %n, half %h) {
  %e = fpext half %h to float
  %layer = and i32 %n, 4095
  %f = sitofp i32 %layer to float
  %v = call float @llvm.amdgcn.image.sample.1darray(i32 1, float %e, float %f, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @gradients_alone(
; G16: (i32 1, half %h, half 0xH3C00, float %u,
; NOG16: (i32 1, float %e, float 1.0
define amdgpu_ps float @gradients_alone(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, half %h) {
  %e = fpext half %h to float
  %v = call float @llvm.amdgcn.image.sample.d.1d(i32 1, float %e, float 1.0, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @one_wide_gradient(
; CHECK: (i32 1, float %e, float %w, float %e,
define amdgpu_ps float @one_wide_gradient(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %w, half %h) {
  %e = fpext half %h to float
  %v = call float @llvm.amdgcn.image.sample.d.1d(i32 1, float %e, float %w, float %e, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @attributes_that_survive(
; A16: (i32 1, half noundef nofpclass(nan inf) %h,
define amdgpu_ps float @attributes_that_survive(<8 x i32> inreg %img, <4 x i32> inreg %smp, half %h) {
  %e = fpext half %h to float
  %v = call float @llvm.amdgcn.image.sample.1d(i32 1, float noundef nofpclass(nan inf sub) %e, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @constants_in_fewer_words(
; A16-NEXT: (i32 1, half 0xH3800, half 0xH3C00,
define amdgpu_ps float @constants_in_fewer_words(<8 x i32> inreg %img, <4 x i32> inreg %smp) {
  %v = call float @llvm.amdgcn.image.sample.2d(i32 1, float 0.5, float 1.0, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; From gfx10 on the zeros share a register, so it is two words either way.
; CHECK-LABEL: @constants_in_as_many_words(
; G16-NEXT: (i32 1, float 0.0
define amdgpu_ps float @constants_in_as_many_words(<8 x i32> inreg %img, <4 x i32> inreg %smp) {
  %v = call float @llvm.amdgcn.image.sample.3d(i32 1, float 0.0, float 1.0, float 0.0, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}
