; The program refuses a misspelt format. The library gives a note, and knows no format for the call.
; REQUIRES: library
; RUN: %compile %S/Inputs/embed.c %library -o %t
; RUN: %t < %s | FileCheck %s
; CHECK: note: unknown !wavefold.format 'r32flaot'; did you mean 'r32float'?
; CHECK: status 0
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @f(<8 x i32> inreg %image, i32 %x) "target-cpu"="gfx1100" {
  %r = call <4 x float> @llvm.amdgcn.image.load.1d.v4f32.i32(i32 15, i32 %x, <8 x i32> %image, i32 0, i32 0), !wavefold.format !{!"r32flaot"}
  ret <4 x float> %r
}
