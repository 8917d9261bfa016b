; RUN: %fold --no-llc --undecided -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; Types that verify but that no processor has. Only undefined operands fold.

; CHECK-LABEL: @vector_undef(
; CHECK-NEXT: ret <2 x float> {{.*}}0x7FF8000000000000
define <2 x float> @vector_undef() {
  %r = call <2 x float> @llvm.amdgcn.rcp.v2f32(<2 x float> undef)
  ret <2 x float> %r
}

; CHECK-LABEL: @vector_poison(
; CHECK-NEXT: ret <2 x float> poison
define <2 x float> @vector_poison(<2 x float> %u) {
  %r = call <2 x float> @llvm.amdgcn.fmed3.v2f32(<2 x float> %u, <2 x float> poison, <2 x float> %u)
  ret <2 x float> %r
}

; CHECK-LABEL: @vector_constant(
; CHECK-NEXT: %r = call <2 x float> @llvm.amdgcn.log.v2f32(<2 x float> zeroinitializer)
define <2 x float> @vector_constant() {
  %r = call <2 x float> @llvm.amdgcn.log.v2f32(<2 x float> zeroinitializer)
  ret <2 x float> %r
}

; CHECK-LABEL: @vector_median(
; CHECK-NEXT: %r = call <2 x float> @llvm.amdgcn.fmed3.v2f32(<2 x float> zeroinitializer, <2 x float> undef, <2 x float> %u)
define <2 x float> @vector_median(<2 x float> %u) {
  %r = call <2 x float> @llvm.amdgcn.fmed3.v2f32(<2 x float> zeroinitializer, <2 x float> undef, <2 x float> %u)
  ret <2 x float> %r
}

; CHECK-LABEL: @vector_class(
; CHECK-NEXT: %r = call i1 @llvm.amdgcn.class.v2f32(<2 x float> %u, i32 3)
define i1 @vector_class(<2 x float> %u) {
  %r = call i1 @llvm.amdgcn.class.v2f32(<2 x float> %u, i32 3)
  ret i1 %r
}

; CHECK-LABEL: @vector_field(
; CHECK-NEXT: %r = call <4 x i32> @llvm.amdgcn.ubfe.v4i32(<4 x i32> %a4, i32 1, i32 2)
define <4 x i32> @vector_field(<4 x i32> %a4) {
  %r = call <4 x i32> @llvm.amdgcn.ubfe.v4i32(<4 x i32> %a4, i32 1, i32 2)
  ret <4 x i32> %r
}

; CHECK-LABEL: @wide_field(
; CHECK-NEXT: %r = call i128 @llvm.amdgcn.ubfe.i128(i128 255, i32 1, i32 2)
define i128 @wide_field() {
  %r = call i128 @llvm.amdgcn.ubfe.i128(i128 255, i32 1, i32 2)
  ret i128 %r
}

; CHECK-LABEL: @odd_field(
; CHECK-NEXT: ret i24 3
define i24 @odd_field() {
  %r = call i24 @llvm.amdgcn.ubfe.i24(i24 255, i32 25, i32 26)
  ret i24 %r
}

; CHECK-LABEL: @quad_exponent(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.frexp.exp.i32.f128(fp128 0xL00000000000000004000000000000000)
define i32 @quad_exponent() {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32.f128(fp128 0xL00000000000000004000000000000000)
  ret i32 %r
}

; CHECK-LABEL: @wide_exponent(
; CHECK-NEXT: %r = call i128 @llvm.amdgcn.frexp.exp.i128.f32(float 2.500000e-01)
define i128 @wide_exponent() {
  %r = call i128 @llvm.amdgcn.frexp.exp.i128.f32(float 0.25)
  ret i128 %r
}

; CHECK-LABEL: @float_table(
; CHECK-NEXT: %r = call float @llvm.amdgcn.trig.preop.f32(float 1.000000e+00, i32 0)
define float @float_table() {
  %r = call float @llvm.amdgcn.trig.preop.f32(float 1.0, i32 0)
  ret float %r
}
