; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx1100 -mattr=+wavefrontsize64 --strict %s | FileCheck %s
; wave.shuffle spans the wave, takes any type, and promises nothing about inactive lanes.

target triple = "amdgcn--"

; CHECK-LABEL: @other_half(
; CHECK: permlane64.f32(float %v)
define float @other_half(float %v) noinline {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 32
  %r = call float @llvm.amdgcn.wave.shuffle(float %v, i32 %index)
  ret float %r
}

; CHECK-LABEL: @bpermute_stays_in_half(
; CHECK-NEXT: ret i32 %v
define i32 @bpermute_stays_in_half(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 32
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @byte(
; CHECK: update.dpp
; CHECK-NOT: wave.shuffle
define i8 @byte(i8 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %r = call i8 @llvm.amdgcn.wave.shuffle(i8 %v, i32 %index)
  ret i8 %r
}

; CHECK-LABEL: @half(
; CHECK: update.dpp
; CHECK-NOT: wave.shuffle
define half @half(half %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %r = call half @llvm.amdgcn.wave.shuffle(half %v, i32 %index)
  ret half %r
}

; CHECK-LABEL: @bfloat(
; CHECK: update.dpp
; CHECK-NOT: wave.shuffle
define bfloat @bfloat(bfloat %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %r = call bfloat @llvm.amdgcn.wave.shuffle(bfloat %v, i32 %index)
  ret bfloat %r
}

; CHECK-LABEL: @wide(
; CHECK: update.dpp
; CHECK-NOT: wave.shuffle
define double @wide(double %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %r = call double @llvm.amdgcn.wave.shuffle(double %v, i32 %index)
  ret double %r
}

; CHECK-LABEL: @pointer(
; CHECK: update.dpp
; CHECK-NOT: wave.shuffle
define ptr addrspace(1) @pointer(ptr addrspace(1) %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %r = call ptr addrspace(1) @llvm.amdgcn.wave.shuffle(ptr addrspace(1) %v, i32 %index)
  ret ptr addrspace(1) %r
}

; CHECK-LABEL: @short_pointer(
; CHECK: update.dpp
; CHECK-NOT: wave.shuffle
define ptr addrspace(3) @short_pointer(ptr addrspace(3) %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %r = call ptr addrspace(3) @llvm.amdgcn.wave.shuffle(ptr addrspace(3) %v, i32 %index)
  ret ptr addrspace(3) %r
}

; CHECK-LABEL: @pair(
; CHECK: update.dpp
; CHECK-NOT: wave.shuffle
define <2 x half> @pair(<2 x half> %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %r = call <2 x half> @llvm.amdgcn.wave.shuffle(<2 x half> %v, i32 %index)
  ret <2 x half> %r
}

; CHECK-LABEL: @vector(
; CHECK: update.dpp
; CHECK-NOT: wave.shuffle
define <4 x i32> @vector(<4 x i32> %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %r = call <4 x i32> @llvm.amdgcn.wave.shuffle(<4 x i32> %v, i32 %index)
  ret <4 x i32> %r
}

; CHECK-LABEL: @odd_vector(
; CHECK: update.dpp
; CHECK-NOT: wave.shuffle
define <3 x i16> @odd_vector(<3 x i16> %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %r = call <3 x i16> @llvm.amdgcn.wave.shuffle(<3 x i16> %v, i32 %index)
  ret <3 x i16> %r
}

; CHECK-LABEL: @wide_in_words(
; CHECK: mov.dpp8
; CHECK: mov.dpp8
; CHECK-NOT: wave.shuffle
define i64 @wide_in_words(i64 %v) noinline {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %next = add i32 %lane, 3
  %within = and i32 %next, 7
  %group = and i32 %lane, -8
  %index = or i32 %group, %within
  %r = call i64 @llvm.amdgcn.wave.shuffle(i64 %v, i32 %index)
  ret i64 %r
}

; CHECK-LABEL: @pointer_in_words(
; CHECK: ptrtoint
; CHECK: mov.dpp8
; CHECK: inttoptr
define ptr addrspace(3) @pointer_in_words(ptr addrspace(3) %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %next = add i32 %lane, 3
  %within = and i32 %next, 7
  %group = and i32 %lane, -8
  %index = or i32 %group, %within
  %r = call ptr addrspace(3) @llvm.amdgcn.wave.shuffle(ptr addrspace(3) %v, i32 %index)
  ret ptr addrspace(3) %r
}

; CHECK-LABEL: @relay_may_be_inactive(
; CHECK: wave.shuffle
define i32 @relay_may_be_inactive(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 33
  %r = call i32 @llvm.amdgcn.wave.shuffle(i32 %v, i32 %index)
  ret i32 %r
}

; The elements that are poison must not spoil the one that shares their word.
; CHECK-LABEL: @partly_poison(
; CHECK: freeze <3 x i16>
; CHECK: update.dpp.i32
define i16 @partly_poison(i16 %a) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lane)
  %index = xor i32 %id, 1
  %v = insertelement <3 x i16> poison, i16 %a, i32 0
  %moved = call <3 x i16> @llvm.amdgcn.wave.shuffle(<3 x i16> %v, i32 %index)
  %r = extractelement <3 x i16> %moved, i32 0
  ret i16 %r
}
