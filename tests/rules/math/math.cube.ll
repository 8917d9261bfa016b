; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @minus_x_id(
; CHECK-NEXT: ret float 1.000000e+00
define float @minus_x_id() {
  %r = call float @llvm.amdgcn.cubeid(float -3.0, float 1.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @minus_x_ma(
; CHECK-NEXT: ret float -6.000000e+00
define float @minus_x_ma() {
  %r = call float @llvm.amdgcn.cubema(float -3.0, float 1.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @minus_x_sc(
; CHECK-NEXT: ret float 2.000000e+00
define float @minus_x_sc() {
  %r = call float @llvm.amdgcn.cubesc(float -3.0, float 1.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @minus_x_tc(
; CHECK-NEXT: ret float -1.000000e+00
define float @minus_x_tc() {
  %r = call float @llvm.amdgcn.cubetc(float -3.0, float 1.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @plus_y_id(
; CHECK-NEXT: ret float 2.000000e+00
define float @plus_y_id() {
  %r = call float @llvm.amdgcn.cubeid(float 1.0, float 3.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @plus_y_ma(
; CHECK-NEXT: ret float 6.000000e+00
define float @plus_y_ma() {
  %r = call float @llvm.amdgcn.cubema(float 1.0, float 3.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @plus_y_sc(
; CHECK-NEXT: ret float 1.000000e+00
define float @plus_y_sc() {
  %r = call float @llvm.amdgcn.cubesc(float 1.0, float 3.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @plus_y_tc(
; CHECK-NEXT: ret float 2.000000e+00
define float @plus_y_tc() {
  %r = call float @llvm.amdgcn.cubetc(float 1.0, float 3.0, float 2.0)
  ret float %r
}

; CHECK-LABEL: @minus_z_id(
; CHECK-NEXT: ret float 5.000000e+00
define float @minus_z_id() {
  %r = call float @llvm.amdgcn.cubeid(float 1.0, float 2.0, float -3.0)
  ret float %r
}

; CHECK-LABEL: @minus_z_ma(
; CHECK-NEXT: ret float -6.000000e+00
define float @minus_z_ma() {
  %r = call float @llvm.amdgcn.cubema(float 1.0, float 2.0, float -3.0)
  ret float %r
}

; CHECK-LABEL: @minus_z_sc(
; CHECK-NEXT: ret float -1.000000e+00
define float @minus_z_sc() {
  %r = call float @llvm.amdgcn.cubesc(float 1.0, float 2.0, float -3.0)
  ret float %r
}

; CHECK-LABEL: @minus_z_tc(
; CHECK-NEXT: ret float -2.000000e+00
define float @minus_z_tc() {
  %r = call float @llvm.amdgcn.cubetc(float 1.0, float 2.0, float -3.0)
  ret float %r
}

; CHECK-LABEL: @tie_goes_to_z(
; CHECK-NEXT: ret float 4.000000e+00
define float @tie_goes_to_z() {
  %r = call float @llvm.amdgcn.cubeid(float 1.0, float 1.0, float 1.0)
  ret float %r
}

; CHECK-LABEL: @minus_zero_is_forward(
; CHECK-NEXT: ret float 4.000000e+00
define float @minus_zero_is_forward() {
  %r = call float @llvm.amdgcn.cubeid(float 0.0, float 0.0, float -0.0)
  ret float %r
}

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret float poison
define float @poison(float %x, float %y) {
  %r = call float @llvm.amdgcn.cubema(float %x, float poison, float %y)
  ret float %r
}

; CHECK-LABEL: @may_flush(
; CHECK-NEXT: %r = call float @llvm.amdgcn.cubeid(float 0xB6A0000000000000, float 0.000000e+00, float 0.000000e+00)
define float @may_flush() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call float @llvm.amdgcn.cubeid(float 0xB6A0000000000000, float 0.0, float 0.0)
  ret float %r
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: %r = call float @llvm.amdgcn.cubema(float 1.000000e+00, float 2.000000e+00, float 3.000000e+00)
define float @strict() strictfp {
  %r = call float @llvm.amdgcn.cubema(float 1.0, float 2.0, float 3.0) strictfp
  ret float %r
}

; CHECK-LABEL: @variable(
; CHECK-NEXT: %r = call float @llvm.amdgcn.cubesc(float 1.000000e+00, float 2.000000e+00, float %x)
define float @variable(float %x) {
  %r = call float @llvm.amdgcn.cubesc(float 1.0, float 2.0, float %x)
  ret float %r
}
