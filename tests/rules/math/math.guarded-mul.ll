; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @either_is_zero(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
define float @either_is_zero(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %o = or i1 %s, %t
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @flushing(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
define float @flushing(float %x, float %y) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %o = or i1 %s, %t
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @neither_is_zero(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
define float @neither_is_zero(float %x, float %y) {
  %s = fcmp une float %x, 0.0
  %t = fcmp une float %y, 0.0
  %o = and i1 %t, %s
  %m = fmul float %x, %y
  %r = select i1 %o, float %m, float 0.0
  ret float %r
}

; CHECK-LABEL: @short_circuit(
; CHECK-NEXT: [[Y:%.*]] = freeze float %y
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %x, float [[Y]])
define float @short_circuit(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %o = select i1 %s, i1 true, i1 %t
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @nested(
; CHECK-NEXT: [[Y:%.*]] = freeze float %y
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %x, float [[Y]])
define float @nested(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %m = fmul float %x, %y
  %a = select i1 %t, float 0.0, float %m
  %r = select i1 %s, float 0.0, float %a
  ret float %r
}

; CHECK-LABEL: @least_magnitude(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
define amdgpu_ps float @least_magnitude(float %x, float %y) {
  %s = call float @llvm.fabs.f32(float %x)
  %t = call float @llvm.fabs.f32(float %y)
  %a = call float @llvm.minnum.f32(float %s, float %t)
  %o = fcmp oeq float %a, 0.0
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @as_integers(
; CHECK-NEXT: [[PRODUCT:%.*]] = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
; CHECK-NEXT: %r = bitcast float [[PRODUCT]] to i32
define i32 @as_integers(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %o = or i1 %s, %t
  %m = fmul float %x, %y
  %a = bitcast float %m to i32
  %r = select i1 %o, i32 0, i32 %a
  ret i32 %r
}

; CHECK-LABEL: @one_guard_is_enough(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %x, float -3.000000e+00)
define float @one_guard_is_enough(float %x) {
  %o = fcmp oeq float %x, 0.0
  %m = fmul float %x, -3.0
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @drops_nnan(
; CHECK-NEXT: %r = call nsz float @llvm.amdgcn.fmul.legacy(float %x, float %y)
define float @drops_nnan(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %o = or i1 %s, %t
  %m = fmul nnan nsz float %x, %y
  %r = select nnan nsz i1 %o, float -0.0, float %m
  ret float %r
}

; CHECK-LABEL: @crossed_nsz(
; CHECK-NEXT: %r = call nsz float @llvm.amdgcn.fmul.legacy(float %x, float %y)
define float @crossed_nsz(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %left = select i1 %t, float 0.0, float %x
  %right = select i1 %s, float 0.0, float %y
  %r = fmul nsz float %left, %right
  ret float %r
}

; CHECK-LABEL: @crossed_no_minus_zero(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fmul.legacy(float %px, float %py)
define float @crossed_no_minus_zero(float nofpclass(nzero) %px, float nofpclass(nzero) %py) {
  %s = fcmp oeq float %px, 0.0
  %t = fcmp oeq float %py, 0.0
  %left = select i1 %t, float 0.0, float %px
  %right = select i1 %s, float 0.0, float %py
  %r = fmul float %left, %right
  ret float %r
}

; CHECK-LABEL: @crossed_fma(
; CHECK-NEXT: %r = call float @llvm.amdgcn.fma.legacy(float %x, float %y, float 1.000000e+00)
define float @crossed_fma(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %left = select i1 %t, float 0.0, float %x
  %right = select i1 %s, float 0.0, float %y
  %r = call float @llvm.fma.f32(float %left, float %right, float 1.0)
  ret float %r
}

; CHECK-LABEL: @one_guard_is_not_enough(
; CHECK-NEXT: %o = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT: %m = fmul float %x, %y
; CHECK-NEXT: %r = select i1 %o, float 0.000000e+00, float %m
define float @one_guard_is_not_enough(float %x, float %y) {
  %o = fcmp oeq float %x, 0.0
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @tests_another_value(
; CHECK-NEXT: %s = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT: %t = fcmp oeq float %z, 0.000000e+00
; CHECK-NEXT: %o = or i1 %s, %t
; CHECK-NEXT: %m = fmul float %x, %y
; CHECK-NEXT: %r = select i1 %o, float 0.000000e+00, float %m
define float @tests_another_value(float %x, float %y, float %z) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %z, 0.0
  %o = or i1 %s, %t
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @both_are_zero(
; CHECK-NEXT: %s = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT: %t = fcmp oeq float %y, 0.000000e+00
; CHECK-NEXT: %o = and i1 %s, %t
; CHECK-NEXT: %m = fmul float %x, %y
; CHECK-NEXT: %r = select i1 %o, float 0.000000e+00, float %m
define float @both_are_zero(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %o = and i1 %s, %t
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @also_guards_nan(
; CHECK-NEXT: %s = fcmp ueq float %x, 0.000000e+00
; CHECK-NEXT: %t = fcmp ueq float %y, 0.000000e+00
; CHECK-NEXT: %o = or i1 %s, %t
; CHECK-NEXT: %m = fmul float %x, %y
; CHECK-NEXT: %r = select i1 %o, float 0.000000e+00, float %m
define float @also_guards_nan(float %x, float %y) {
  %s = fcmp ueq float %x, 0.0
  %t = fcmp ueq float %y, 0.0
  %o = or i1 %s, %t
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @tests_one(
; CHECK-NEXT: %s = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT: %t = fcmp oeq float %y, 1.000000e+00
; CHECK-NEXT: %o = or i1 %s, %t
; CHECK-NEXT: %m = fmul float %x, %y
; CHECK-NEXT: %r = select i1 %o, float 0.000000e+00, float %m
define float @tests_one(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 1.0
  %o = or i1 %s, %t
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @gives_minus_zero(
; CHECK-NEXT: %s = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT: %t = fcmp oeq float %y, 0.000000e+00
; CHECK-NEXT: %o = or i1 %s, %t
; CHECK-NEXT: %m = fmul float %x, %y
; CHECK-NEXT: %r = select i1 %o, float -0.000000e+00, float %m
define float @gives_minus_zero(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %o = or i1 %s, %t
  %m = fmul float %x, %y
  %r = select i1 %o, float -0.0, float %m
  ret float %r
}

; CHECK-LABEL: @least_magnitude_may_signal(
; CHECK-NEXT: %s = call float @llvm.fabs.f32(float %x)
; CHECK-NEXT: %t = call float @llvm.fabs.f32(float %y)
; CHECK-NEXT: %a = call float @llvm.minnum.f32(float %s, float %t)
; CHECK-NEXT: %o = fcmp oeq float %a, 0.000000e+00
; CHECK-NEXT: %m = fmul float %x, %y
; CHECK-NEXT: %r = select i1 %o, float 0.000000e+00, float %m
define float @least_magnitude_may_signal(float %x, float %y) {
  %s = call float @llvm.fabs.f32(float %x)
  %t = call float @llvm.fabs.f32(float %y)
  %a = call float @llvm.minnum.f32(float %s, float %t)
  %o = fcmp oeq float %a, 0.0
  %m = fmul float %x, %y
  %r = select i1 %o, float 0.0, float %m
  ret float %r
}

; CHECK-LABEL: @half(
; CHECK-NEXT: %s = fcmp oeq half %h, 0xH0000
; CHECK-NEXT: %t = fcmp oeq half %g, 0xH0000
; CHECK-NEXT: %o = or i1 %s, %t
; CHECK-NEXT: %m = fmul half %h, %g
; CHECK-NEXT: %r = select i1 %o, half 0xH0000, half %m
define half @half(half %h, half %g) {
  %s = fcmp oeq half %h, 0xH0000
  %t = fcmp oeq half %g, 0xH0000
  %o = or i1 %s, %t
  %m = fmul half %h, %g
  %r = select i1 %o, half 0xH0000, half %m
  ret half %r
}

; CHECK-LABEL: @crossed_minus_zero(
; CHECK-NEXT: %s = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT: %t = fcmp oeq float %y, 0.000000e+00
; CHECK-NEXT: %left = select i1 %t, float 0.000000e+00, float %x
; CHECK-NEXT: %right = select i1 %s, float 0.000000e+00, float %y
; CHECK-NEXT: %r = fmul float %left, %right
define float @crossed_minus_zero(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %left = select i1 %t, float 0.0, float %x
  %right = select i1 %s, float 0.0, float %y
  %r = fmul float %left, %right
  ret float %r
}

; CHECK-LABEL: @crossed_flushed_to_minus_zero(
; CHECK-NEXT: %s = fcmp oeq float %px, 0.000000e+00
; CHECK-NEXT: %t = fcmp oeq float %py, 0.000000e+00
; CHECK-NEXT: %left = select i1 %t, float 0.000000e+00, float %px
; CHECK-NEXT: %right = select i1 %s, float 0.000000e+00, float %py
; CHECK-NEXT: %r = fmul float %left, %right
define float @crossed_flushed_to_minus_zero(float nofpclass(nzero) %px, float nofpclass(nzero) %py) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %s = fcmp oeq float %px, 0.0
  %t = fcmp oeq float %py, 0.0
  %left = select i1 %t, float 0.0, float %px
  %right = select i1 %s, float 0.0, float %py
  %r = fmul float %left, %right
  ret float %r
}

; CHECK-LABEL: @crossed_addend_minus_zero(
; CHECK-NEXT: %s = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT: %t = fcmp oeq float %y, 0.000000e+00
; CHECK-NEXT: %left = select i1 %t, float 0.000000e+00, float %x
; CHECK-NEXT: %right = select i1 %s, float 0.000000e+00, float %y
; CHECK-NEXT: %r = call float @llvm.fma.f32(float %left, float %right, float %z)
define float @crossed_addend_minus_zero(float %x, float %y, float %z) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %left = select i1 %t, float 0.0, float %x
  %right = select i1 %s, float 0.0, float %y
  %r = call float @llvm.fma.f32(float %left, float %right, float %z)
  ret float %r
}

; CHECK-LABEL: @not_crossed(
; CHECK-NEXT: %s = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT: %t = fcmp oeq float %y, 0.000000e+00
; CHECK-NEXT: %left = select i1 %s, float 0.000000e+00, float %x
; CHECK-NEXT: %right = select i1 %t, float 0.000000e+00, float %y
; CHECK-NEXT: %r = fmul nsz float %left, %right
define float @not_crossed(float %x, float %y) {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %left = select i1 %s, float 0.0, float %x
  %right = select i1 %t, float 0.0, float %y
  %r = fmul nsz float %left, %right
  ret float %r
}

; CHECK-LABEL: @no_legacy_fma(
; CHECK-NEXT: %s = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT: %t = fcmp oeq float %y, 0.000000e+00
; CHECK-NEXT: %left = select i1 %t, float 0.000000e+00, float %x
; CHECK-NEXT: %right = select i1 %s, float 0.000000e+00, float %y
; CHECK-NEXT: %r = call float @llvm.fma.f32(float %left, float %right, float 1.000000e+00)
define float @no_legacy_fma(float %x, float %y) "target-cpu"="gfx900" {
  %s = fcmp oeq float %x, 0.0
  %t = fcmp oeq float %y, 0.0
  %left = select i1 %t, float 0.0, float %x
  %right = select i1 %s, float 0.0, float %y
  %r = call float @llvm.fma.f32(float %left, float %right, float 1.0)
  ret float %r
}

; CHECK-LABEL: @addend_may_be_minus_zero(
; CHECK-NOT: legacy
; CHECK: @llvm.fma.f32
define float @addend_may_be_minus_zero(float nofpclass(nzero) %a, float nofpclass(nzero) %b, float %c) {
  %az = fcmp oeq float %a, 0.0
  %bz = fcmp oeq float %b, 0.0
  %l = select i1 %bz, float 0.0, float %a
  %m = select i1 %az, float 0.0, float %b
  %r = call float @llvm.fma.f32(float %l, float %m, float %c)
  ret float %r
}
