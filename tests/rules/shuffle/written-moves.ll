; RUN: %fold -mcpu=gfx1030 %s | %name-dpp | FileCheck %s
; Moves that were written by hand keep what they give for inactive lanes.

target triple = "amdgcn--"

; CHECK-LABEL: @swizzle_quad(
; CHECK: update.dpp.i32(i32 poison, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 true)
define i32 @swizzle_quad(i32 %v) {
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 32945)
  ret i32 %r
}

; CHECK-LABEL: @swizzle_xor(
; CHECK: permlanex16{{.*}}i1 false, i1 true)
define i32 @swizzle_xor(i32 %v) noinline {
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 16415)
  ret i32 %r
}

; CHECK-LABEL: @swizzle_broadcast(
; CHECK-NOT: readlane
; CHECK: permlanex16{{.*}}i1 true)
; CHECK: update.dpp{{.*}}i1 true)
define i32 @swizzle_broadcast(i32 %v) noinline {
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 480)
  ret i32 %r
}

; CHECK-LABEL: @swizzle_stays(
; CHECK: ds.swizzle
define i32 @swizzle_stays(i32 %v) {
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 49312)
  ret i32 %r
}

; CHECK-LABEL: @swizzle_broadcast_promised(
; CHECK: readlane.i32(i32 %v, i32 15)
define i32 @swizzle_broadcast_promised(i32 %v) "wavefold-assume"="full-waves" {
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 480)
  ret i32 %r
}

; CHECK-LABEL: @poison_old(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_shr:4, i32 15, i32 15, i1 true)
define i32 @poison_old(i32 %v) noinline {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, i32 276, i32 15, i32 15, i1 false)
  %sum = add i32 %r, %v
  ret i32 %sum
}

; CHECK-LABEL: @poison_old_masked(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_shr:4, i32 15, i32 15, i1 true)
define i32 @poison_old_masked(i32 %v) noinline {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, i32 276, i32 2, i32 15, i1 false)
  %sum = add i32 %r, %v
  ret i32 %sum
}

; CHECK-LABEL: @no_old(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_shr:4, i32 15, i32 15, i1 true)
define i32 @no_old(i32 %v) noinline {
  %r = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %v, i32 276, i32 15, i32 15, i1 false)
  %sum = add i32 %r, %v
  ret i32 %sum
}

; CHECK-LABEL: @real_old(
; CHECK: update.dpp.i32(i32 %old, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 false)
define i32 @real_old(i32 %v, i32 %old) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %v, i32 177, i32 15, i32 15, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @real_old_promised(
; CHECK: update.dpp.i32(i32 poison, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 true)
define i32 @real_old_promised(i32 %v, i32 %old) noinline "wavefold-assume"="full-waves" {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %v, i32 177, i32 15, i32 15, i1 false)
  %sum = add i32 %r, %v
  ret i32 %sum
}

; CHECK-LABEL: @old_out_of_range(
; CHECK: update.dpp.i32(i32 %old, i32 %v, row_shr:4, i32 15, i32 15, i1 false)
define i32 @old_out_of_range(i32 %v, i32 %old) "wavefold-assume"="full-waves" {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %v, i32 276, i32 15, i32 15, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @moves_nothing(
; CHECK-NEXT: ret i32 %v
define i32 @moves_nothing(i32 %v) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, i32 228, i32 15, i32 15, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @dpp8_as_dpp(
; CHECK: update.dpp.i32(i32 poison, i32 %v, row_half_mirror, i32 15, i32 15, i1 true)
define i32 @dpp8_as_dpp(i32 %v) {
  %r = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %v, i32 342391)
  ret i32 %r
}

; CHECK-LABEL: @wide(
; CHECK: update.dpp.i64(i64 poison, i64 %{{.*}}, quad_perm:[1,0,3,2], i32 15, i32 15, i1 true)
define i64 @wide(i64 %v) noinline {
  %r = call i64 @llvm.amdgcn.update.dpp.i64(i64 poison, i64 %v, i32 177, i32 15, i32 15, i1 false)
  %sum = xor i64 %r, %v
  %next = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %sum)
  ret i64 %next
}

; People write these forms to keep a move from fusing, and here they are right to.
; CHECK-LABEL: @guard_without_bound_control(
; CHECK-NEXT: update.dpp.i32(i32 poison, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 false)
; CHECK-NEXT: sub
define i32 @guard_without_bound_control(i32 %v) noinline {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, i32 177, i32 15, i32 15, i1 false)
  %difference = sub i32 %v, %r
  ret i32 %difference
}

; CHECK-LABEL: @guard_by_row_mask(
; CHECK-NEXT: update.dpp.i32(i32 poison, i32 %v, quad_perm:[1,0,3,2], i32 3, i32 15, i1 true)
; CHECK-NEXT: sub
define i32 @guard_by_row_mask(i32 %v) noinline {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, i32 177, i32 3, i32 15, i1 true)
  %difference = sub i32 %v, %r
  ret i32 %difference
}

; CHECK-LABEL: @guard_by_old_value(
; CHECK: update.dpp.i32(i32 %v, i32 %v, quad_perm:[1,0,3,2], i32 15, i32 15, i1 false)
; CHECK-NEXT: sub
define i32 @guard_by_old_value() noinline "wavefold-assume"="full-waves" {
  %v = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %v, i32 %v, i32 177, i32 15, i32 15, i1 false)
  %difference = sub i32 %v, %r
  ret i32 %difference
}
