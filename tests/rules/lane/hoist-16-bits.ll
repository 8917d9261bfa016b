; Before gfx8 llc aborts on a lane read of any 16-bit type.
; RUN: %fold -mcpu=gfx700 %s | FileCheck %s --check-prefixes=CHECK,WIDE
; RUN: %fold %s | FileCheck %s --check-prefixes=CHECK,WIDE
; RUN: %fold -mcpu=gfx803 %s | FileCheck %s --check-prefixes=CHECK,NARROW
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @integer(
; WIDE: readfirstlane.i32(
; NARROW: readfirstlane.i16(
define i32 @integer(i16 %x) {
  %v = zext i16 %x to i32
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @half(
; WIDE: readfirstlane.f32(
; NARROW: readfirstlane.f16(
define float @half(half %x) {
  %v = fpext half %x to float
  %r = call float @llvm.amdgcn.readfirstlane(float %v)
  ret float %r
}

; CHECK-LABEL: @pair(
; WIDE: readfirstlane.i32(
; NARROW: readfirstlane.v2f16(
define i32 @pair(<2 x half> %x) {
  %v = bitcast <2 x half> %x to i32
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @wide_source(
; CHECK: readfirstlane.f32(
define i32 @wide_source(float %x) {
  %v = bitcast float %x to i32
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}
