; RUN: %fold --only=word.bfloat -mcpu=gfx942 %s | FileCheck %s
; RUN: wavefold --only=word.bfloat -mcpu=gfx950 %s -o - | not grep 'to i16'
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @small_integer(
; CHECK-NOT: add i32
; CHECK: %r = bitcast
define bfloat @small_integer(i32 %x) {
  %n = ashr i32 %x, 23
  %f = sitofp i32 %n to float
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

; CHECK-LABEL: @shifted_byte(
; CHECK-NOT: add i32
; CHECK: %r = bitcast
define bfloat @shifted_byte(i32 %x) {
  %n = and i32 %x, 65280
  %r = uitofp i32 %n to bfloat
  ret bfloat %r
}

; CHECK-LABEL: @either_sign(
; CHECK-NOT: add i32
; CHECK: %r = bitcast
define bfloat @either_sign(i8 %x, i1 %c) {
  %p = uitofp i8 %x to float
  %m = fneg float %p
  %f = select i1 %c, float %p, float %m
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

; CHECK-LABEL: @nine_digits(
; CHECK: add i32 %{{.*}}, 32767
; CHECK-NOT: fptrunc
; CHECK: %r = bitcast
define bfloat @nine_digits(i32 %x) {
  %n = lshr i32 %x, 23
  %r = uitofp i32 %n to bfloat
  ret bfloat %r
}

; CHECK-LABEL: @never_nan(
; CHECK: add i32 %{{.*}}, 32767
; CHECK-NOT: fptrunc
; CHECK: %r = bitcast
define bfloat @never_nan(float nofpclass(nan) %f) {
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

; CHECK-LABEL: @nan_from_bfloats(
; CHECK: add i32 %{{.*}}, 32767
; CHECK-NOT: fptrunc
; CHECK: %r = bitcast
define bfloat @nan_from_bfloats(bfloat %a, bfloat %b) {
  %x = fpext bfloat %a to float
  %y = fpext bfloat %b to float
  %f = fmul float %x, %y
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

; CHECK-LABEL: @nan_from_top_halves(
; CHECK: add i32 %{{.*}}, 32767
; CHECK-NOT: fptrunc
; CHECK: %r = bitcast
define bfloat @nan_from_top_halves(i32 %a, i32 %b) {
  %high = and i32 %a, -65536
  %low = shl i32 %b, 16
  %x = bitcast i32 %high to float
  %y = bitcast i32 %low to float
  %f = call float @llvm.fma(float %x, float %y, float 0x3FB99999A0000000)
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

; CHECK-LABEL: @product(
; CHECK: fmul contract float
; CHECK: add i32 %{{.*}}, 32767
; CHECK-NOT: fptrunc
; CHECK: %r = bitcast
define bfloat @product(bfloat %a, bfloat %b) {
  %r = fmul contract bfloat %a, %b
  ret bfloat %r
}

; CHECK-LABEL: @pair_of_differences(
; CHECK: fsub <2 x float>
; CHECK-NOT: fptrunc
; CHECK: %r = bitcast
define <2 x bfloat> @pair_of_differences(<2 x bfloat> %a, <2 x bfloat> %b) {
  %r = fsub <2 x bfloat> %a, %b
  ret <2 x bfloat> %r
}

; CHECK-LABEL: @near_miss_any_float(
; CHECK-NOT: to i16
; CHECK: {{^}}declare
define bfloat @near_miss_any_float(float %f) {
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

; A half's payload has three more bits, which can carry into the sign.
define bfloat @near_miss_nan_from_halves(half %a, half %b) {
  %x = fpext half %a to float
  %y = fpext half %b to float
  %f = fmul float %x, %y
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

define bfloat @near_miss_one_float(bfloat %a, float %y) {
  %x = fpext bfloat %a to float
  %f = fadd float %x, %y
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

define bfloat @near_miss_rounded_twice(i32 %x) {
  %n = lshr i32 %x, 7
  %r = uitofp i32 %n to bfloat
  ret bfloat %r
}

define bfloat @near_miss_double(double nofpclass(nan) %f) {
  %r = fptrunc double %f to bfloat
  ret bfloat %r
}

define bfloat @near_miss_fused(bfloat %a, bfloat %b) {
  %p = fmul contract bfloat %a, %b
  %r = fadd contract bfloat %p, %a
  ret bfloat %r
}

define bfloat @near_miss_flushes(bfloat %a, bfloat %b) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = fadd bfloat %a, %b
  ret bfloat %r
}
