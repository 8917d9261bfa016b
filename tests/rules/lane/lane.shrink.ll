; RUN: %fold -mcpu=gfx1100 -mattr=+wavefrontsize64 --only=lane.shrink %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @one(
; CHECK-NEXT: %1 = extractelement <4 x i32> %x, i32 2
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %1)
; CHECK-NEXT: add i32 %r, %r
define i32 @one(<4 x i32> %x) {
  %r = call <4 x i32> @llvm.amdgcn.readfirstlane(<4 x i32> %x)
  %e2 = extractelement <4 x i32> %r, i32 2
  %s = add i32 %e2, %e2
  ret i32 %s
}

; CHECK-LABEL: @span(
; CHECK-NEXT: shufflevector {{.*}} <i32 1, i32 poison, i32 3>
; CHECK-NEXT: readfirstlane.v3i32
define i32 @span(<8 x i32> %x) {
  %r = call <8 x i32> @llvm.amdgcn.readfirstlane(<8 x i32> %x)
  %e1 = extractelement <8 x i32> %r, i32 1
  %e3 = extractelement <8 x i32> %r, i32 3
  %s = add i32 %e1, %e3
  ret i32 %s
}

; CHECK-LABEL: @both_ends(
; CHECK-NEXT: readfirstlane.v4i32
define i32 @both_ends(<4 x i32> %x) {
  %r = call <4 x i32> @llvm.amdgcn.readfirstlane(<4 x i32> %x)
  %e0 = extractelement <4 x i32> %r, i32 0
  %e3 = extractelement <4 x i32> %r, i32 3
  %s = add i32 %e0, %e3
  ret i32 %s
}

; CHECK-LABEL: @three_of_four_halves(
; CHECK-NEXT: readfirstlane.v4i16
define i16 @three_of_four_halves(<4 x i16> %x) {
  %r = call <4 x i16> @llvm.amdgcn.readfirstlane(<4 x i16> %x)
  %e0 = extractelement <4 x i16> %r, i32 0
  %e2 = extractelement <4 x i16> %r, i32 2
  %s = add i16 %e0, %e2
  ret i16 %s
}

; CHECK-LABEL: @three_of_eight_halves(
; CHECK-NEXT: shufflevector {{.*}} <i32 poison, i32 5, i32 poison, i32 7>
; CHECK-NEXT: readfirstlane.v4i16
define i16 @three_of_eight_halves(<8 x i16> %x) {
  %r = call <8 x i16> @llvm.amdgcn.readfirstlane(<8 x i16> %x)
  %e5 = extractelement <8 x i16> %r, i32 5
  %e7 = extractelement <8 x i16> %r, i32 7
  %s = add i16 %e5, %e7
  ret i16 %s
}

; CHECK-LABEL: @six_halves(
; CHECK-NEXT: readfirstlane.v8i16
define i16 @six_halves(<8 x i16> %x) {
  %r = call <8 x i16> @llvm.amdgcn.readfirstlane(<8 x i16> %x)
  %e0 = extractelement <8 x i16> %r, i32 0
  %e5 = extractelement <8 x i16> %r, i32 5
  %s = add i16 %e0, %e5
  ret i16 %s
}

; CHECK-LABEL: @thirteen(
; CHECK-NEXT: readfirstlane.v16i32
define i32 @thirteen(<16 x i32> %x) {
  %r = call <16 x i32> @llvm.amdgcn.readfirstlane(<16 x i32> %x)
  %e0 = extractelement <16 x i32> %r, i32 0
  %e12 = extractelement <16 x i32> %r, i32 12
  %s = add i32 %e0, %e12
  ret i32 %s
}

; CHECK-LABEL: @readlane(
; CHECK: readlane.i64(i64 %1, i32 3)
define i64 @readlane(<2 x i64> %x) {
  %r = call <2 x i64> @llvm.amdgcn.readlane(<2 x i64> %x, i32 3)
  %e1 = extractelement <2 x i64> %r, i32 1
  %s = add i64 %e1, %e1
  ret i64 %s
}

; CHECK-LABEL: @permlane(
; CHECK: permlane64.i32
define i32 @permlane(<2 x i32> %x) {
  %r = call <2 x i32> @llvm.amdgcn.permlane64(<2 x i32> %x)
  %e1 = extractelement <2 x i32> %r, i32 1
  %s = add i32 %e1, %e1
  ret i32 %s
}

; CHECK-LABEL: @hole_is_no_longer_defined(
; CHECK: = call <3 x i32> @llvm.amdgcn.readfirstlane.v3i32(<3 x i32> %
define i32 @hole_is_no_longer_defined(<4 x i32> %x) {
  %r = call noundef <4 x i32> @llvm.amdgcn.readfirstlane.v4i32(<4 x i32> noundef %x)
  %e0 = extractelement <4 x i32> %r, i32 0
  %e2 = extractelement <4 x i32> %r, i32 2
  %s = add i32 %e0, %e2
  ret i32 %s
}
