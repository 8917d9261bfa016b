; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @float(
; CHECK-NEXT: %r = call i1 @llvm.is.fpclass.f32(float noundef %x, i32 3)
define i1 @float(float %x) {
  %r = call i1 @llvm.amdgcn.class.f32(float noundef %x, i32 3)
  ret i1 %r
}

; CHECK-LABEL: @high_bits(
; CHECK-NEXT: %r = call i1 @llvm.is.fpclass.f64(double %d, i32 516)
define i1 @high_bits(double %d) {
  %r = call i1 @llvm.amdgcn.class.f64(double %d, i32 1540)
  ret i1 %r
}

; CHECK-LABEL: @half(
; CHECK-NEXT: %r = call i1 @llvm.is.fpclass.f16(half %h, i32 96)
define i1 @half(half %h) {
  %r = call i1 @llvm.amdgcn.class.f16(half %h, i32 96)
  ret i1 %r
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: %r = call i1 @llvm.is.fpclass.f32(float %x, i32 1) #
define i1 @strict(float %x) strictfp {
  %r = call i1 @llvm.amdgcn.class.f32(float %x, i32 1) strictfp
  ret i1 %r
}

; CHECK-LABEL: @no_class(
; CHECK-NEXT: ret i1 false
define i1 @no_class(float %x) {
  %r = call i1 @llvm.amdgcn.class.f32(float %x, i32 1024)
  ret i1 %r
}

; CHECK-LABEL: @every_class(
; CHECK-NEXT: ret i1 true
define i1 @every_class(float %x) {
  %r = call i1 @llvm.amdgcn.class.f32(float %x, i32 -1)
  ret i1 %r
}

; CHECK-LABEL: @constant(
; CHECK-NEXT: ret i1 true
define i1 @constant() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call i1 @llvm.amdgcn.class.f32(float 0x36A0000000000000, i32 128)
  ret i1 %r
}

; CHECK-LABEL: @known_finite(
; CHECK-NEXT: ret i1 false
define i1 @known_finite(float nofpclass(nan inf) %fx) {
  %r = call i1 @llvm.amdgcn.class.f32(float %fx, i32 519)
  ret i1 %r
}

; CHECK-LABEL: @undef_mask(
; CHECK-NEXT: ret i1 false
define i1 @undef_mask(float %x) {
  %r = call i1 @llvm.amdgcn.class.f32(float %x, i32 undef)
  ret i1 %r
}

; CHECK-LABEL: @poison_mask(
; CHECK-NEXT: ret i1 poison
define i1 @poison_mask(float %x) {
  %r = call i1 @llvm.amdgcn.class.f32(float %x, i32 poison)
  ret i1 %r
}

; CHECK-LABEL: @poison_source(
; CHECK-NEXT: ret i1 poison
define i1 @poison_source(i32 %i) {
  %r = call i1 @llvm.amdgcn.class.f32(float poison, i32 %i)
  ret i1 %r
}

; CHECK-LABEL: @undef_source(
; CHECK-NEXT: [[LOW:%.*]] = and i32 %i, 1023
; CHECK-NEXT: %r = icmp ne i32 [[LOW]], 0
define i1 @undef_source(i32 %i) {
  %r = call i1 @llvm.amdgcn.class.f32(float undef, i32 %i)
  ret i1 %r
}

; CHECK-LABEL: @variable_mask(
; CHECK-NEXT: %r = call i1 @llvm.amdgcn.class.f32(float %x, i32 %i)
define i1 @variable_mask(float %x, i32 %i) {
  %r = call i1 @llvm.amdgcn.class.f32(float %x, i32 %i)
  ret i1 %r
}

; CHECK-LABEL: @joined(
; CHECK-NEXT: %r = call i1 @llvm.is.fpclass.f32(float %x, i32 519)
; CHECK-NEXT: ret
define i1 @joined(float %x) {
  %a = call i1 @llvm.amdgcn.class.f32(float %x, i32 1)
  %b = call i1 @llvm.amdgcn.class.f32(float %x, i32 2)
  %c = call i1 @llvm.amdgcn.class.f32(float %x, i32 4)
  %d = call i1 @llvm.is.fpclass.f32(float %x, i32 512)
  %ab = or i1 %a, %b
  %cd = or i1 %d, %c
  %r = or i1 %ab, %cd
  ret i1 %r
}

; CHECK-LABEL: @in_both(
; CHECK-NEXT: %r = call i1 @llvm.is.fpclass.f32(float %x, i32 4)
define i1 @in_both(float %x) {
  %a = call i1 @llvm.amdgcn.class.f32(float %x, i32 7)
  %b = call i1 @llvm.amdgcn.class.f32(float %x, i32 12)
  %r = and i1 %a, %b
  ret i1 %r
}

; CHECK-LABEL: @and_ordered(
; CHECK-NEXT: %r = call i1 @llvm.is.fpclass.f32(float %x, i32 32)
define i1 @and_ordered(float %x) {
  %a = call i1 @llvm.amdgcn.class.f32(float %x, i32 35)
  %b = fcmp ord float %x, %x
  %r = and i1 %b, %a
  ret i1 %r
}

; CHECK-LABEL: @ordered_with_another(
; CHECK: %r = and i1 %b, %a
define i1 @ordered_with_another(float %x, float %y) {
  %a = call i1 @llvm.amdgcn.class.f32(float %x, i32 35)
  %b = fcmp ord float %x, %y
  %r = and i1 %b, %a
  ret i1 %r
}

; CHECK-LABEL: @two_values(
; CHECK: %r = or i1 %a, %b
define i1 @two_values(float %x, float %y) {
  %a = call i1 @llvm.amdgcn.class.f32(float %x, i32 7)
  %b = call i1 @llvm.amdgcn.class.f32(float %y, i32 12)
  %r = or i1 %a, %b
  ret i1 %r
}

; CHECK-LABEL: @both_needed(
; CHECK: %either = or i1 %a, %b
define i1 @both_needed(float %x) {
  %a = call i1 @llvm.amdgcn.class.f32(float %x, i32 7)
  %b = call i1 @llvm.amdgcn.class.f32(float %x, i32 12)
  %either = or i1 %a, %b
  %r = select i1 %a, i1 %b, i1 %either
  ret i1 %r
}
