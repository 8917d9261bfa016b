; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @truncates(
; CHECK-NEXT: ret <2 x half> <half 0xH3C01, half 0xH7BFF>
define <2 x half> @truncates() {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 0x3FF007FFE0000000, float 1.0e+10)
  ret <2 x half> %r
}

; CHECK-LABEL: @denormal_and_nan(
; CHECK-NEXT: ret <2 x half> <half 0xH0010, half 0xH7F00>
define <2 x half> @denormal_and_nan() {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 0x3EB0000000000000, float 0x7FF4000000000000)
  ret <2 x half> %r
}

; CHECK-LABEL: @poison_side(
; CHECK-NEXT: ret <2 x half> <half poison, half 0xH3C00>
define <2 x half> @poison_side() {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float poison, float 1.0)
  ret <2 x half> %r
}

; CHECK-LABEL: @undefined_sides(
; CHECK-NEXT: ret <2 x half> <half undef, half poison>
define <2 x half> @undefined_sides() {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float undef, float poison)
  ret <2 x half> %r
}

; CHECK-LABEL: @extensions(
; CHECK-NEXT: [[LOW:%.*]] = insertelement <2 x half> poison, half %h, i32 0
; CHECK-NEXT: %r = insertelement <2 x half> [[LOW]], half %g, i32 1
define <2 x half> @extensions(half %h, half %g) {
  %a = fpext half %h to float
  %t = fpext half %g to float
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %a, float %t)
  ret <2 x half> %r
}

; CHECK-LABEL: @extension_and_constant(
; CHECK-NEXT: %r = insertelement <2 x half> <half poison, half 0xH3C00>, half %h, i32 0
define <2 x half> @extension_and_constant(half %h) {
  %a = fpext half %h to float
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %a, float 1.0)
  ret <2 x half> %r
}

; CHECK-LABEL: @extended_vector(
; CHECK-NEXT: ret <2 x half> %v
define <2 x half> @extended_vector(<2 x half> %v) {
  %a = fpext <2 x half> %v to <2 x float>
  %s = extractelement <2 x float> %a, i32 0
  %t = extractelement <2 x float> %a, i32 1
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %s, float %t)
  ret <2 x half> %r
}

; CHECK-LABEL: @float_flushing_is_no_matter(
; CHECK-NEXT: %r = insertelement <2 x half> poison, half %h, i32 0
define <2 x half> @float_flushing_is_no_matter(half %h) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %a = fpext half %h to float
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %a, float poison)
  ret <2 x half> %r
}

; CHECK-LABEL: @strict_exact(
; CHECK-NEXT: ret <2 x half> <half 0xH3C00, half 0xH4000>
define <2 x half> @strict_exact() strictfp {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 1.0, float 2.0) strictfp
  ret <2 x half> %r
}

; CHECK-LABEL: @strict_rounds(
; CHECK-NEXT: %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 1.000000e+00, float 0x3FF0000020000000)
define <2 x half> @strict_rounds() strictfp {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 1.0, float 0x3FF0000020000000) strictfp
  ret <2 x half> %r
}

; CHECK-LABEL: @half_may_flush(
; CHECK-NEXT: %a = fpext half %h to float
; CHECK-NEXT: %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %a, float 1.000000e+00)
define <2 x half> @half_may_flush(half %h) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %a = fpext half %h to float
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %a, float 1.0)
  ret <2 x half> %r
}

; CHECK-LABEL: @constant_may_flush(
; CHECK-NEXT: %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 0x3EB0000000000000, float 1.000000e+00)
define <2 x half> @constant_may_flush() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 0x3EB0000000000000, float 1.0)
  ret <2 x half> %r
}

; CHECK-LABEL: @bfloat(
; CHECK-NEXT: %a = fpext bfloat %b to float
; CHECK-NEXT: %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %a, float 1.000000e+00)
define <2 x half> @bfloat(bfloat %b) {
  %a = fpext bfloat %b to float
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %a, float 1.0)
  ret <2 x half> %r
}

; CHECK-LABEL: @one_variable(
; CHECK-NEXT: %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %x, float poison)
define <2 x half> @one_variable(float %x) {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %x, float poison)
  ret <2 x half> %r
}
