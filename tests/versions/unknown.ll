; On a version of LLVM that it does not know, wavefold changes nothing unless it is told to try.
; REQUIRES: library
; RUN: %compile %S/Inputs/embed.c %S/Inputs/future.c %library -o %t.embed
; RUN: %t.embed < %s | FileCheck %s --check-prefix=LIBRARY
; RUN: %t.embed try-unknown-llvm < %s | FileCheck %s --check-prefix=TRIED
; LIBRARY: status 3, 0 rewrites: {{.*}}try-unknown-llvm
; LIBRARY: ret i32 %size
; TRIED: ret i32 32

; RUN: %compile -shared -fPIC %S/Inputs/future.c -Wl,--no-as-needed %llvm -o %t.so
; RUN: rm -f %t.ll
; RUN: not wavefold --llvm=%t.so %s -o %t.ll 2>&1 | FileCheck %s --check-prefix=PROGRAM
; RUN: test ! -e %t.ll
; RUN: not wavefold check --llvm=%t.so %s %s 2>&1 | FileCheck %s --check-prefix=PROGRAM
; RUN: wavefold --llvm=%t.so --try-unknown-llvm --check %s | FileCheck %s --check-prefix=TRIED
; PROGRAM: error: this wavefold knows LLVM 19 to 23, {{.*}} LLVM 99; --try-unknown-llvm
target triple = "amdgcn-amd-amdhsa"

define i32 @f() "target-cpu"="gfx1100" {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}
