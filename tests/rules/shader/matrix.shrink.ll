; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx950 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @mfma_both(
; CHECK-NEXT: [[A:%.*]] = shufflevector <8 x i32> %a8, <8 x i32> poison, <6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>
; CHECK-NEXT: [[B:%.*]] = shufflevector <8 x i32> %b8, <8 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
; CHECK-NEXT: %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v6i32.v4i32(<6 x i32> [[A]], <4 x i32> [[B]], <4 x float> %acc, i32 2, i32 4, i32 0, i32 %i, i32 0, i32 %j)
define <4 x float> @mfma_both(i32 %i, i32 %j, <8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc) {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v8i32.v8i32(<8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc, i32 2, i32 4, i32 0, i32 %i, i32 0, i32 %j)
  ret <4 x float> %r
}

; CHECK-LABEL: @mfma_one(
; CHECK-NEXT: [[B:%.*]] = shufflevector <8 x i32> %b8, <8 x i32> poison, <6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>
; CHECK-NEXT: %r = call <16 x float> @llvm.amdgcn.mfma.scale.f32.32x32x64.f8f6f4.v8i32.v6i32(<8 x i32> %a8, <6 x i32> noundef [[B]], <16 x float> %acc16, i32 1, i32 3, i32 0, i32 %i, i32 0, i32 %j)
define <16 x float> @mfma_one(i32 %i, i32 %j, <8 x i32> %a8, <8 x i32> %b8, <16 x float> %acc16) {
  %r = call <16 x float> @llvm.amdgcn.mfma.scale.f32.32x32x64.f8f6f4.v8i32.v8i32(<8 x i32> %a8, <8 x i32> noundef %b8, <16 x float> %acc16, i32 1, i32 3, i32 0, i32 %i, i32 0, i32 %j)
  ret <16 x float> %r
}

; CHECK-LABEL: @mfma_padded(
; CHECK-NEXT: %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v8i32(<4 x i32> %a4, <8 x i32> %b8, <4 x float> %acc, i32 4, i32 0, i32 0, i32 %i, i32 0, i32 %j)
define <4 x float> @mfma_padded(i32 %i, i32 %j, <8 x i32> %b8, <4 x i32> %a4, <4 x float> %acc) {
  %a = shufflevector <4 x i32> %a4, <4 x i32> zeroinitializer, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 4, i32 4, i32 4>
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v8i32.v8i32(<8 x i32> %a, <8 x i32> %b8, <4 x float> %acc, i32 4, i32 0, i32 0, i32 %i, i32 0, i32 %j)
  ret <4 x float> %r
}

; CHECK-LABEL: @wmma(
; CHECK-NEXT: [[A:%.*]] = shufflevector <16 x i32> %a16, <16 x i32> poison, <12 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
; CHECK-NEXT: [[B:%.*]] = shufflevector <16 x i32> %b16, <16 x i32> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
; CHECK-NEXT: %r = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4.v8f32.v12i32.v8i32(i32 3, <12 x i32> [[A]], i32 4, <8 x i32> [[B]], i16 0, <8 x float> %acc8)
define <8 x float> @wmma(<16 x i32> %a16, <16 x i32> %b16, <8 x float> %acc8) "target-cpu"="gfx1250" {
  %r = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4.v8f32.v16i32.v16i32(i32 3, <16 x i32> %a16, i32 4, <16 x i32> %b16, i16 0, <8 x float> %acc8)
  ret <8 x float> %r
}

; CHECK-LABEL: @wmma_scale(
; CHECK-NEXT: [[B:%.*]] = shufflevector <16 x i32> %b16, <16 x i32> poison, <12 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
; CHECK-NEXT: %r = call <8 x float> @llvm.amdgcn.wmma.scale.f32.16x16x128.f8f6f4.v8f32.v16i32.v12i32(i32 0, <16 x i32> %a16, i32 2, <12 x i32> [[B]], i16 0, <8 x float> %acc8, i32 0, i32 0, i32 %i, i32 0, i32 0, i32 %i, i1 false, i1 false)
define <8 x float> @wmma_scale(i32 %i, <16 x i32> %a16, <16 x i32> %b16, <8 x float> %acc8) "target-cpu"="gfx1250" {
  %r = call <8 x float> @llvm.amdgcn.wmma.scale.f32.16x16x128.f8f6f4.v8f32.v16i32.v16i32(i32 0, <16 x i32> %a16, i32 2, <16 x i32> %b16, i16 0, <8 x float> %acc8, i32 0, i32 0, i32 %i, i32 0, i32 0, i32 %i, i1 false, i1 false)
  ret <8 x float> %r
}

; CHECK-LABEL: @wmma_scale16(
; CHECK-NEXT: [[A:%.*]] = shufflevector <16 x i32> %a16, <16 x i32> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
; CHECK-NEXT: %r = call <8 x float> @llvm.amdgcn.wmma.scale16.f32.16x16x128.f8f6f4.v8f32.v8i32.v16i32(i32 4, <8 x i32> [[A]], i32 1, <16 x i32> %b16, i16 0, <8 x float> %acc8, i32 0, i32 0, i64 %l, i32 0, i32 0, i64 %l, i1 false, i1 false)
define <8 x float> @wmma_scale16(i64 %l, <16 x i32> %a16, <16 x i32> %b16, <8 x float> %acc8) "target-cpu"="gfx1250" {
  %r = call <8 x float> @llvm.amdgcn.wmma.scale16.f32.16x16x128.f8f6f4.v8f32.v16i32.v16i32(i32 4, <16 x i32> %a16, i32 1, <16 x i32> %b16, i16 0, <8 x float> %acc8, i32 0, i32 0, i64 %l, i32 0, i32 0, i64 %l, i1 false, i1 false)
  ret <8 x float> %r
}

; CHECK-LABEL: @eight_bit_formats(
; CHECK-NEXT: %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v8i32.v8i32(<8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc, i32 0, i32 1, i32 0, i32 %i, i32 0, i32 %j)
define <4 x float> @eight_bit_formats(i32 %i, i32 %j, <8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc) {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v8i32.v8i32(<8 x i32> %a8, <8 x i32> %b8, <4 x float> %acc, i32 0, i32 1, i32 0, i32 %i, i32 0, i32 %j)
  ret <4 x float> %r
}

; CHECK-LABEL: @already_narrow(
; CHECK-NEXT: %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v8i32(<4 x i32> %a4, <8 x i32> %b8, <4 x float> %acc, i32 4, i32 1, i32 0, i32 %i, i32 0, i32 %j)
define <4 x float> @already_narrow(i32 %i, i32 %j, <8 x i32> %b8, <4 x i32> %a4, <4 x float> %acc) {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v8i32(<4 x i32> %a4, <8 x i32> %b8, <4 x float> %acc, i32 4, i32 1, i32 0, i32 %i, i32 0, i32 %j)
  ret <4 x float> %r
}
