; RUN: %fold -mcpu=gfx1100 --assume=active-sources --only=lane.broadcast %s | FileCheck %s --check-prefixes=CHECK,WHOLE
; RUN: %fold -mcpu=gfx900 --assume=active-sources --only=lane.broadcast %s | FileCheck %s --check-prefixes=CHECK,WHOLE
; RUN: %fold -mcpu=gfx1201 --assume=active-sources -mattr=+wavefrontsize64 --only=lane.broadcast %s | FileCheck %s --check-prefixes=CHECK,WHOLE
; RUN: %fold -mcpu=gfx1030 --assume=active-sources -mattr=+wavefrontsize64 --only=lane.broadcast %s | FileCheck %s --check-prefixes=CHECK,HALVES

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @constant(
; WHOLE-NEXT: %r = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 5)
; HALVES-NEXT: ds.bpermute
define i32 @constant(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 22, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @address(
; WHOLE-NEXT: %1 = lshr i32 %u, 2
; WHOLE-NEXT: readlane.i32(i32 %x, i32 %1)
define i32 @address(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %u, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @index(
; WHOLE-NEXT: readlane.i32(i32 noundef %x, i32 %u)
define i32 @index(i32 %x, i32 inreg %u) {
  %a = shl i32 %u, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 noundef %x)
  ret i32 %r
}

; CHECK-LABEL: @divergent(
; CHECK-NEXT: ds.bpermute
define i32 @divergent(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @unpromised(
; CHECK-NEXT: ds.bpermute
define i32 @unpromised(i32 %x, i32 inreg %u) "wavefold-assume"="no-active-sources" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %u, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @full_waves(
; WHOLE: readlane
define i32 @full_waves(i32 %x, i32 inreg %u) "wavefold-assume"="no-active-sources,full-waves" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %u, i32 %x)
  ret i32 %r
}
