; What needs the promise that a load neither straddles the buffer's end nor wraps.
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,MOVES,SPLITS
; RUN: %fold -mcpu=gfx1100 --strict %s | FileCheck %s --check-prefixes=CHECK,STAYS,WHOLE
; RUN: %fold -mcpu=gfx900 --no-assume=buffer-range %s | FileCheck %s --check-prefixes=CHECK,STAYS,WHOLE
; RUN: %fold -mcpu=gfx1100 --strict --assume=no-offset-wrap %s | FileCheck %s --check-prefixes=CHECK,MOVES,WHOLE
; RUN: wavefold -mcpu=gfx1100 --strict --remarks %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
; REMARK-DAG: buffer.skip-front: needs --assume=buffer-range
; REMARK-DAG: buffer.shrink: needs --assume=buffer-range
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @may_wrap(
; MOVES: load.f32(
; STAYS: load.v2f32({{.*}}, i32 %o,
define float @may_wrap(<4 x i32> inreg %buf, i32 inreg %o) {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %o, i32 0, i32 0)
  %e = extractelement <4 x float> %v, i32 1
  ret float %e
}

; CHECK-LABEL: @scalar_may_wrap(
; MOVES: load.f32(
; STAYS: load.v2f32({{.*}}, i32 %o,
define float @scalar_may_wrap(<4 x i32> inreg %buf, i32 inreg %o) {
  %v = call <4 x float> @llvm.amdgcn.s.buffer.load(<4 x i32> %buf, i32 %o, i32 0)
  %e = extractelement <4 x float> %v, i32 1
  ret float %e
}

; CHECK-LABEL: @constant_wraps(
; CHECK-NEXT: load.v2f32({{.*}}, i32 -4,
define float @constant_wraps(<4 x i32> inreg %buf, i32 inreg %o) {
  %v = call <2 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 -4, i32 0, i32 0)
  %e = extractelement <2 x float> %v, i32 1
  ret float %e
}

; CHECK-LABEL: @constant(
; CHECK-NEXT: load.f32({{.*}}, i32 -4,
define float @constant(<4 x i32> inreg %buf, i32 inreg %o) {
  %v = call <2 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 -8, i32 0, i32 0)
  %e = extractelement <2 x float> %v, i32 1
  ret float %e
}

; CHECK-LABEL: @bounded(
; CHECK: load.f32(
define float @bounded(<4 x i32> inreg %buf, i32 inreg %o) {
  %at = and i32 %o, 65532
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %at, i32 0, i32 0)
  %e = extractelement <4 x float> %v, i32 3
  ret float %e
}

; CHECK-LABEL: @aligned(
; CHECK: load.f32(
define float @aligned(<4 x i32> inreg %buf, i32 inreg %o) {
  %at = shl i32 %o, 4
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %at, i32 0, i32 0)
  %e = extractelement <4 x float> %v, i32 3
  ret float %e
}

; CHECK-LABEL: @aligned_too_little(
; MOVES: load.f32(
; STAYS: load.v3f32(
define float @aligned_too_little(<4 x i32> inreg %buf, i32 inreg %o) {
  %at = shl i32 %o, 3
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %at, i32 0, i32 0)
  %e = extractelement <4 x float> %v, i32 2
  ret float %e
}

; CHECK-LABEL: @first_half(
; SPLITS: load.i16(
; WHOLE: load.v2i16(
define i16 @first_half(<4 x i32> inreg %buf, i32 inreg %o) {
  %v = call <8 x i16> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  %e = extractelement <8 x i16> %v, i32 0
  ret i16 %e
}

; CHECK-LABEL: @last_half(
; SPLITS: load.i16({{.*}}, i32 14,
; WHOLE: load.v2i16({{.*}}, i32 12,
define i16 @last_half(<4 x i32> inreg %buf, i32 inreg %o) {
  %v = call <8 x i16> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  %e = extractelement <8 x i16> %v, i32 7
  ret i16 %e
}

; A format load is checked as a whole texel, however much of it is used.
; CHECK-LABEL: @format(
; CHECK-NEXT: load.format.f16(
define half @format(<4 x i32> inreg %buf, i32 inreg %o) {
  %v = call <4 x half> @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buf, i32 %o, i32 0, i32 0)
  %e = extractelement <4 x half> %v, i32 0
  ret half %e
}
