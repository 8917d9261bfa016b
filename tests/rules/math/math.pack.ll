; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @pknorm_i16(
; CHECK-NEXT: ret <2 x i16> poison
define <2 x i16> @pknorm_i16() {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float poison, float poison)
  ret <2 x i16> %r
}

; CHECK-LABEL: @pknorm_u16(
; CHECK-NEXT: ret <2 x i16> undef
define <2 x i16> @pknorm_u16() {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pknorm.u16(float undef, float undef)
  ret <2 x i16> %r
}

; CHECK-LABEL: @pk_i16(
; CHECK-NEXT: ret <2 x i16> undef
define <2 x i16> @pk_i16() {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pk.i16(i32 undef, i32 poison)
  ret <2 x i16> %r
}

; CHECK-LABEL: @pk_u16(
; CHECK-NEXT: ret <2 x i16> poison
define <2 x i16> @pk_u16() {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pk.u16(i32 poison, i32 poison)
  ret <2 x i16> %r
}

; CHECK-LABEL: @left_defined(
; CHECK-NEXT: %r = call <2 x i16> @llvm.amdgcn.cvt.pk.u16(i32 %i, i32 poison)
define <2 x i16> @left_defined(i32 %i) {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pk.u16(i32 %i, i32 poison)
  ret <2 x i16> %r
}

; CHECK-LABEL: @right_defined(
; CHECK-NEXT: %r = call <2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float poison, float %x)
define <2 x i16> @right_defined(float %x) {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float poison, float %x)
  ret <2 x i16> %r
}
