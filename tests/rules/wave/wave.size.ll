; RUN: %fold --only=wave.size %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @gfx9(
; CHECK-NEXT: ret i32 64
define i32 @gfx9() "target-cpu"="gfx900" {
  %r = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %r
}

; CHECK-LABEL: @gfx11(
; CHECK-NEXT: ret i32 32
define i32 @gfx11() "target-cpu"="gfx1100" {
  %r = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %r
}

; CHECK-LABEL: @gfx11_wave64(
; CHECK-NEXT: ret i32 64
define i32 @gfx11_wave64() "target-cpu"="gfx1100" "target-features"="+wavefrontsize64" {
  %r = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %r
}

; CHECK-LABEL: @generic(
; CHECK-NEXT: wavefrontsize
define i32 @generic() "target-cpu"="generic" {
  %r = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %r
}

; CHECK-LABEL: @unnamed(
; CHECK-NEXT: wavefrontsize
define i32 @unnamed() {
  %r = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %r
}
