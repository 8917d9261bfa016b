; RUN: %fold -mcpu=gfx1100 --only=wave.mbcnt %s | FileCheck %s --check-prefixes=CHECK,W32
; RUN: %fold -mcpu=gfx900 --only=wave.mbcnt %s | FileCheck %s --check-prefixes=CHECK,W64

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @lane_id(
; CHECK-NEXT: %low = call range(i32 0, 33)
; W32-NEXT: ret i32 %low
; W64-NEXT: %r = call range(i32 0, 65)
define i32 @lane_id() {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %r = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  ret i32 %r
}

; CHECK-LABEL: @masked_lane_id(
; W32-NEXT: %low = call range(i32 0, 32)
; W64: %r = call range(i32 0, 64)
define i32 @masked_lane_id() {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %r = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %row = and i32 %r, -16
  ret i32 %row
}

; CHECK-LABEL: @mask(
; CHECK-NEXT: range(i32 10, 15)
define i32 @mask() {
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 85, i32 10)
  ret i32 %r
}

; CHECK-LABEL: @empty_mask(
; CHECK-NEXT: ret i32 %x
define i32 @empty_mask(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @unknown_addend(
; CHECK-NEXT: %r = call i32
define i32 @unknown_addend(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @wraps(
; CHECK-NEXT: range(i32 -5, 28)
define i32 @wraps(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 %u, i32 -5)
  ret i32 %r
}

; CHECK-LABEL: @wider_claim(
; CHECK-NEXT: range(i32 0, 33)
define i32 @wider_claim() {
  %r = call range(i32 0, 1000) i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @narrower_claim(
; CHECK-NEXT: range(i32 0, 4)
define i32 @narrower_claim() {
  %r = call range(i32 0, 4) i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @overlapping_claim(
; CHECK-NEXT: range(i32 8, 33)
define i32 @overlapping_claim() {
  %r = call range(i32 8, 100) i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @argument_range(
; CHECK-NEXT: range(i32 4, 40)
define i32 @argument_range(i32 %x, i32 range(i32 4, 8) %n) {
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @wrapped_range(
; CHECK-NEXT: %r = call i32
define i32 @wrapped_range(i32 range(i32 -4, 8) %n) {
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @metadata_range(
; CHECK: range(i32 2, 21)
define i32 @metadata_range(ptr addrspace(1) %p) {
  %n = load i32, ptr addrspace(1) %p, !range !0
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 1, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @flat_size(
; CHECK: range(i32 0, 129)
define i32 @flat_size() "amdgpu-flat-work-group-size"="1,128" {
  %n = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 1, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @required_size(
; CHECK: range(i32 0, 5)
define amdgpu_kernel void @required_size(ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !1 {
  %n = call i32 @llvm.amdgcn.workitem.id.y()
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 65536, i32 %n)
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %r
  store i32 1, ptr addrspace(1) %q
  ret void
}

!0 = !{i32 2, i32 4, i32 10, i32 20}
!1 = !{i32 16, i32 4, i32 1}
