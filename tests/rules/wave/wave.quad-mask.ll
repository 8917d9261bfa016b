; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @wqm(
; CHECK-NEXT: ret i32 -268431601
define i32 @wqm() {
  %r = call i32 @llvm.amdgcn.s.wqm.i32(i32 u0x80000102)
  ret i32 %r
}

; CHECK-LABEL: @wqm_64(
; CHECK-NEXT: ret i64 1080863974993428480
define i64 @wqm_64() {
  %r = call i64 @llvm.amdgcn.s.wqm.i64(i64 u0x0400000100000000)
  ret i64 %r
}

; CHECK-LABEL: @quadmask(
; CHECK-NEXT: ret i32 133
define i32 @quadmask() {
  %r = call i32 @llvm.amdgcn.s.quadmask.i32(i32 u0x80000F02)
  ret i32 %r
}

; CHECK-LABEL: @quadmask_64(
; CHECK-NEXT: ret i64 65535
define i64 @quadmask_64() {
  %r = call i64 @llvm.amdgcn.s.quadmask.i64(i64 -1)
  ret i64 %r
}

; CHECK-LABEL: @bitreplicate(
; CHECK-NEXT: ret i64 -4611686018427387853
define i64 @bitreplicate() {
  %r = call i64 @llvm.amdgcn.s.bitreplicate(i32 u0x80000005)
  ret i64 %r
}

; CHECK-LABEL: @poison(
; CHECK-NEXT: ret i32 poison
define i32 @poison() {
  %r = call i32 @llvm.amdgcn.s.wqm.i32(i32 poison)
  ret i32 %r
}

; CHECK-LABEL: @undef(
; CHECK-NEXT: ret i64 0
define i64 @undef() {
  %r = call i64 @llvm.amdgcn.s.bitreplicate(i32 undef)
  ret i64 %r
}

; CHECK-LABEL: @variable(
; CHECK-NEXT: @llvm.amdgcn.s.wqm
define i32 @variable(i32 inreg %mask) {
  %r = call i32 @llvm.amdgcn.s.wqm.i32(i32 %mask)
  ret i32 %r
}
