; LLVM 23 obeys the older spelling of a denormal mode only after a trip through bitcode. The program
; makes that trip. The library cannot know whether one will follow, so it allows for both.
; REQUIRES: llvm-23, library
; RUN: %fold %s | FileCheck %s --check-prefixes=CHECK,PROGRAM
; RUN: %compile %S/Inputs/embed.c %library -o %t
; RUN: %t < %s | FileCheck %s --check-prefixes=CHECK,LIBRARY
target triple = "amdgcn-amd-amdhsa"

; CHECK: ret i32 %r
define i32 @flushed() #0 {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float 0x1.0p-149)
  ret i32 %r
}

; PROGRAM: denormal_fpenv(float: preservesign) "target-cpu"
; LIBRARY: "denormal-fp-math-f32"=
attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="gfx1100" }
