; RUN: %fold -mcpu=gfx1100 --only=wave.uniform-reduce %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @umin(
; CHECK-NEXT: ret i32 %u
define i32 @umin(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.umin(i32 %u, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @umax(
; CHECK-NEXT: ret i32 %u
define i32 @umax(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %u, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @divergent(
; CHECK-NEXT: wave.reduce
define i32 @divergent(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %x, i32 0)
  ret i32 %r
}
