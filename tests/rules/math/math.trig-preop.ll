; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @first_segment(
; CHECK-NEXT: ret double 0x3FE45F306DC9C882
define double @first_segment() {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 1.0, i32 0)
  ret double %r
}

; CHECK-LABEL: @segment_wraps(
; CHECK-NEXT: ret double 0x3FE45F306DC9C882
define double @segment_wraps() {
  %r = call double @llvm.amdgcn.trig.preop.f64(double -1.0, i32 -32)
  ret double %r
}

; CHECK-LABEL: @scaled(
; CHECK-NEXT: ret double 0x2F5FB11F8D5D085
define double @scaled() {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 0x7B00000000000000, i32 4)
  ret double %r
}

; CHECK-LABEL: @infinity(
; CHECK-NEXT: ret double 0x487535FDAFD88FC
define double @infinity() {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 0x7FF0000000000000, i32 2)
  ret double %r
}

; CHECK-LABEL: @past_the_table(
; CHECK-NEXT: ret double 0.000000e+00
define double @past_the_table() {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 0x7FF0000000000000, i32 3)
  ret double %r
}

; CHECK-LABEL: @past_the_table_for_any(
; CHECK-NEXT: ret double 0.000000e+00
define double @past_the_table_for_any(double %d) {
  %r = call double @llvm.amdgcn.trig.preop.f64(double %d, i32 22)
  ret double %r
}

; CHECK-LABEL: @undef_segment(
; CHECK-NEXT: ret double 0.000000e+00
define double @undef_segment(double %d) {
  %r = call double @llvm.amdgcn.trig.preop.f64(double %d, i32 undef)
  ret double %r
}

; CHECK-LABEL: @undef_source(
; CHECK-NEXT: ret double 0x3FE45F306DC9C882
define double @undef_source() {
  %r = call double @llvm.amdgcn.trig.preop.f64(double undef, i32 0)
  ret double %r
}

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret double poison
define double @poison(double %d) {
  %r = call double @llvm.amdgcn.trig.preop.f64(double %d, i32 poison)
  ret double %r
}

; CHECK-LABEL: @sign_operations(
; CHECK-NEXT: %r = call double @llvm.amdgcn.trig.preop.f64(double %d, i32 %i)
define double @sign_operations(double %d, double %e, i32 %i) {
  %a = call double @llvm.copysign.f64(double %d, double %e)
  %s = call double @llvm.fabs.f64(double %a)
  %t = fneg double %s
  %r = call double @llvm.amdgcn.trig.preop.f64(double nofpclass(pinf) %t, i32 %i)
  ret double %r
}

; CHECK-LABEL: @subtraction(
; CHECK-NEXT: %a = fsub double 1.000000e+00, %d
; CHECK-NEXT: %r = call double @llvm.amdgcn.trig.preop.f64(double %a, i32 %i)
define double @subtraction(double %d, i32 %i) {
  %a = fsub double 1.0, %d
  %r = call double @llvm.amdgcn.trig.preop.f64(double %a, i32 %i)
  ret double %r
}

; CHECK-LABEL: @variable_source(
; CHECK-NEXT: %r = call double @llvm.amdgcn.trig.preop.f64(double %d, i32 21)
define double @variable_source(double %d) {
  %r = call double @llvm.amdgcn.trig.preop.f64(double %d, i32 21)
  ret double %r
}

; CHECK-LABEL: @variable_segment(
; CHECK-NEXT: %r = call double @llvm.amdgcn.trig.preop.f64(double 1.000000e+00, i32 %i)
define double @variable_segment(i32 %i) {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 1.0, i32 %i)
  ret double %r
}

; CHECK-LABEL: @denormal_may_flush(
; CHECK-NEXT: %r = call double @llvm.amdgcn.trig.preop.f64(double 1.000000e+00, i32 20)
define double @denormal_may_flush() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 1.0, i32 20)
  ret double %r
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: %r = call double @llvm.amdgcn.trig.preop.f64(double 1.000000e+00, i32 0)
define double @strict() strictfp {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 1.0, i32 0) strictfp
  ret double %r
}

; CHECK-LABEL: @undef_source_any_segment(
; CHECK-NEXT: %1 = and i32 %n, 28
; CHECK-NEXT: %2 = icmp eq i32 %1, 0
; CHECK-NEXT: %r = select i1 %2, double 0x35F3C439041FE516, double 0.000000e+00
define double @undef_source_any_segment(i32 %n) {
  %r = call double @llvm.amdgcn.trig.preop.f64(double undef, i32 %n)
  ret double %r
}

; These are the sources that give those two values.
; CHECK-LABEL: @first_segment_as_the_fourth(
; CHECK-NEXT: ret double 0x35F3C439041FE516
define double @first_segment_as_the_fourth() {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 0x4D40000000000000, i32 0)
  ret double %r
}

; CHECK-LABEL: @fifth_segment_vanishes(
; CHECK-NEXT: ret double 0.000000e+00
define double @fifth_segment_vanishes() {
  %r = call double @llvm.amdgcn.trig.preop.f64(double 0x7AF0000000000000, i32 4)
  ret double %r
}
