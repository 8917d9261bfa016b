; RUN: %fold -mcpu=gfx1100 --assume=active-sources -mattr=+wavefrontsize64 --only=lane.uniform-source %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @constant(
; CHECK-NEXT: ret i32 7
define i32 @constant() {
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 7)
  ret i32 %r
}

; CHECK-LABEL: @inreg(
; CHECK-NEXT: ret i32 %u
define i32 @inreg(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.readlane(i32 %u, i32 3)
  ret i32 %r
}

; CHECK-LABEL: @vector_register(
; CHECK: call {{.*}}@llvm.amdgcn.readfirstlane
define i32 @vector_register(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @kernel_argument(
; CHECK-NEXT: store i32 %n
define amdgpu_kernel void @kernel_argument(ptr addrspace(1) %p, i32 %n) {
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %n)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @twice(
; CHECK-NEXT: %a = call
; CHECK-NEXT: ret i32 %a
define i32 @twice(i32 %x, i32 inreg %u) {
  %a = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %a)
  ret i32 %r
}

; CHECK-LABEL: @other_half(
; CHECK-NEXT: ret i32 %u
define i32 @other_half(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.permlane64(i32 %u)
  ret i32 %r
}

; CHECK-LABEL: @bpermute(
; CHECK-NEXT: ret i32 %u
define i32 @bpermute(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %u)
  ret i32 %r
}

; CHECK-LABEL: @bpermute_unpromised(
; CHECK: ds.bpermute
define i32 @bpermute_unpromised(i32 %x, i32 inreg %u) "wavefold-assume"="no-active-sources" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %u)
  ret i32 %r
}

; An inactive lane gives zero as well.
; CHECK-LABEL: @bpermute_of_zero(
; CHECK-NEXT: ret i32 0
define i32 @bpermute_of_zero(i32 %x, i32 inreg %u) "wavefold-assume"="no-active-sources" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @swizzle(
; CHECK: ds.swizzle
define i32 @swizzle(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %u, i32 1055)
  ret i32 %r
}

; CHECK-LABEL: @swizzle_in_full_waves(
; CHECK-NEXT: ret i32 %u
define i32 @swizzle_in_full_waves(i32 %x, i32 inreg %u) "wavefold-assume"="full-waves" {
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %u, i32 1055)
  ret i32 %r
}

; CHECK-LABEL: @dpp8_in_full_waves(
; CHECK-NEXT: ret i32 %u
define i32 @dpp8_in_full_waves(i32 %x, i32 inreg %u) "wavefold-assume"="full-waves" {
  %r = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %u, i32 1)
  ret i32 %r
}

; CHECK-LABEL: @dpp_keeps_the_same(
; CHECK-NEXT: ret i32 %u
define i32 @dpp_keeps_the_same(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %u, i32 %u, i32 273, i32 5, i32 15, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @dpp_keeps_another(
; CHECK: update.dpp
define i32 @dpp_keeps_another(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %u, i32 177, i32 15, i32 15, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @dpp_gives_zero(
; CHECK: update.dpp
define i32 @dpp_gives_zero(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %u, i32 %u, i32 177, i32 15, i32 15, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @dpp_in_full_waves(
; CHECK-NEXT: ret i32 %u
define i32 @dpp_in_full_waves(i32 %x, i32 inreg %u) "wavefold-assume"="full-waves" {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %u, i32 177, i32 15, i32 15, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @dpp_shift_in_full_waves(
; CHECK: update.dpp
define i32 @dpp_shift_in_full_waves(i32 %x, i32 inreg %u) "wavefold-assume"="full-waves" {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %u, i32 273, i32 15, i32 15, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @dpp_masked_in_full_waves(
; CHECK: update.dpp
define i32 @dpp_masked_in_full_waves(i32 %x, i32 inreg %u) "wavefold-assume"="full-waves" {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %u, i32 177, i32 15, i32 7, i1 true)
  ret i32 %r
}

; CHECK-LABEL: @permlane_fetches_inactive(
; CHECK-NEXT: ret i32 %u
define i32 @permlane_fetches_inactive(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.permlane16(i32 %x, i32 %u, i32 %u, i32 7, i1 true, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @permlane_keeps_old(
; CHECK: permlane16
define i32 @permlane_keeps_old(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.permlane16(i32 %x, i32 %u, i32 %u, i32 7, i1 false, i1 false)
  ret i32 %r
}
