; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @zero_factor(
; CHECK-NEXT: ret float 0.000000e+00
define float @zero_factor(float %x) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float -0.0)
  ret float %r
}

; CHECK-LABEL: @undef_factor(
; CHECK-NEXT: ret float 0.000000e+00
define float @undef_factor(float %x) {
  %r = call float @llvm.amdgcn.fmul.legacy(float undef, float %x)
  ret float %r
}

; CHECK-LABEL: @poison_addend(
; CHECK-NEXT: ret float poison
define float @poison_addend(float %x) {
  %r = call float @llvm.amdgcn.fma.legacy(float 0.0, float %x, float poison)
  ret float %r
}

; CHECK-LABEL: @undef_addend(
; CHECK-NEXT: ret float 0x7FF8000000000000
define float @undef_addend(float %x, float %y) {
  %r = call float @llvm.amdgcn.fma.legacy(float %x, float %y, float undef)
  ret float %r
}

; CHECK-LABEL: @zero_factor_adds(
; CHECK-NEXT: ret float %y
define float @zero_factor_adds(float %x, float nofpclass(nzero) %y) {
  %r = call float @llvm.amdgcn.fma.legacy(float 0.0, float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @zero_factor_adds_nsz(
; CHECK-NEXT: ret float %y
define float @zero_factor_adds_nsz(float %x, float %y) {
  %r = call nsz float @llvm.amdgcn.fma.legacy(float 0.0, float %x, float %y)
  ret float %r
}

; The product is +0 either way, but fma.legacy may not add it.
; CHECK-LABEL: @plus_zero_meets_minus_zero(
; CHECK-NEXT: @llvm.amdgcn.fma.legacy
define float @plus_zero_meets_minus_zero(float nofpclass(nzero) %x, float %y) {
  %r = call float @llvm.amdgcn.fma.legacy(float %x, float 3.0, float %y)
  ret float %r
}

; CHECK-LABEL: @zero_factor_adds_flushed_denormal(
; CHECK-NEXT: @llvm.amdgcn.fma.legacy
define float @zero_factor_adds_flushed_denormal(float %x, float nofpclass(nzero) %y) "denormal-fp-math-f32"="preserve-sign" {
  %r = call float @llvm.amdgcn.fma.legacy(float 0.0, float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @zero_factor_adds_minus_zero(
; CHECK-NEXT: @llvm.amdgcn.fma.legacy
define float @zero_factor_adds_minus_zero(float %x) {
  %r = call float @llvm.amdgcn.fma.legacy(float %x, float -0.0, float -0.0)
  ret float %r
}

; CHECK-LABEL: @constants(
; CHECK-NEXT: ret float -6.000000e+00
define float @constants() {
  %r = call float @llvm.amdgcn.fmul.legacy(float 2.0, float -3.0)
  ret float %r
}

; CHECK-LABEL: @sign_is_no_matter(
; CHECK-NEXT: %r = fmul nsz float %x, -3.000000e+00
define float @sign_is_no_matter(float %x) {
  %r = call nsz float @llvm.amdgcn.fmul.legacy(float %x, float -3.0)
  ret float %r
}

; CHECK-LABEL: @no_minus_zero(
; CHECK-NEXT: %r = fmul float %px, 3.000000e+00
define float @no_minus_zero(float nofpclass(nzero) %px) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %px, float 3.0)
  ret float %r
}

; CHECK-LABEL: @finite_by_flags(
; CHECK-NEXT: %r = fmul nnan ninf nsz float %x, %y
define float @finite_by_flags(float %x, float %y) {
  %r = call nnan ninf nsz float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @unsigned_integers(
; CHECK-NEXT: uitofp
; CHECK-NEXT: uitofp
; CHECK-NEXT: %r = fmul float %a, %t
define float @unsigned_integers(i32 %i, i32 %j) {
  %a = uitofp i32 %i to float
  %t = uitofp i32 %j to float
  %r = call float @llvm.amdgcn.fmul.legacy(float %a, float %t)
  ret float %r
}

; CHECK-LABEL: @addend_hides_sign(
; CHECK-NEXT: %r = call float @llvm.fma.f32(float %fx, float %fy, float %px)
define float @addend_hides_sign(float nofpclass(nan inf) %fx, float nofpclass(nan inf) %fy, float nofpclass(nzero) %px) {
  %r = call float @llvm.amdgcn.fma.legacy(float %fx, float %fy, float %px)
  ret float %r
}

; CHECK-LABEL: @fma_sign_is_no_matter(
; CHECK-NEXT: %r = call nsz float @llvm.fma.f32(float %x, float 2.000000e+00, float %y)
define float @fma_sign_is_no_matter(float %x, float %y) {
  %r = call nsz float @llvm.amdgcn.fma.legacy(float %x, float 2.0, float %y)
  ret float %r
}

; CHECK-LABEL: @minus_zero_factor(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %x, float 3.000000e+00)
define float @minus_zero_factor(float %x) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float 3.0)
  ret float %r
}

; CHECK-LABEL: @negative_other(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %px, float -3.000000e+00)
define float @negative_other(float nofpclass(nzero) %px) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %px, float -3.0)
  ret float %r
}

; CHECK-LABEL: @flushed_to_minus_zero(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %px, float 3.000000e+00)
define float @flushed_to_minus_zero(float nofpclass(nzero) %px) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call float @llvm.amdgcn.fmul.legacy(float %px, float 3.0)
  ret float %r
}

; CHECK-LABEL: @denormal_is_zero(
; CHECK-NEXT: %r = call nsz float @llvm.amdgcn.fmul.legacy(float %x, float 0x36A0000000000000)
define float @denormal_is_zero(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call nsz float @llvm.amdgcn.fmul.legacy(float %x, float 0x36A0000000000000)
  ret float %r
}

; CHECK-LABEL: @product_may_flush(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float 0x3810000000000000, float 5.000000e-01)
define float @product_may_flush() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call float @llvm.amdgcn.fmul.legacy(float 0x3810000000000000, float 0.5)
  ret float %r
}

; CHECK-LABEL: @other_may_be_infinite(
; CHECK-NEXT: %r = call nnan nsz float @llvm.amdgcn.fmul.legacy(float %fx, float %y)
define float @other_may_be_infinite(float %y, float nofpclass(nan inf) %fx) {
  %r = call nnan nsz float @llvm.amdgcn.fmul.legacy(float %fx, float %y)
  ret float %r
}

; CHECK-LABEL: @other_may_be_nan(
; CHECK-NEXT: %r = call ninf nsz float @llvm.amdgcn.fmul.legacy(float %fx, float %y)
define float @other_may_be_nan(float %y, float nofpclass(nan inf) %fx) {
  %r = call ninf nsz float @llvm.amdgcn.fmul.legacy(float %fx, float %y)
  ret float %r
}

; CHECK-LABEL: @addend_may_be_minus_zero(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fma.legacy(float %fx, float %fy, float %z)
define float @addend_may_be_minus_zero(float %z, float nofpclass(nan inf) %fx, float nofpclass(nan inf) %fy) {
  %r = call float @llvm.amdgcn.fma.legacy(float %fx, float %fy, float %z)
  ret float %r
}

; CHECK-LABEL: @addend_flushed_to_minus_zero(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fma.legacy(float %fx, float %fy, float %px)
define float @addend_flushed_to_minus_zero(float nofpclass(nan inf) %fx, float nofpclass(nan inf) %fy, float nofpclass(nzero) %px) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call float @llvm.amdgcn.fma.legacy(float %fx, float %fy, float %px)
  ret float %r
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %x, float 0.000000e+00)
define float @strict(float %x) strictfp {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float 0.0) strictfp
  ret float %r
}
