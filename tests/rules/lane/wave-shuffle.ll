; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx1100 --strict --only=lane.broadcast,lane.uniform-source %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @uniform_index(
; CHECK-NEXT: readlane.f32(float %x, i32 %u)
define float @uniform_index(float %x, i32 inreg %u) {
  %r = call float @llvm.amdgcn.wave.shuffle(float %x, i32 %u)
  ret float %r
}

; CHECK-LABEL: @uniform_source(
; CHECK-NEXT: ret i32 %u
define i32 @uniform_source(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.shuffle(i32 %u, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @neither(
; CHECK-NEXT: wave.shuffle
define i32 @neither(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.shuffle(i32 %x, i32 %x)
  ret i32 %r
}
