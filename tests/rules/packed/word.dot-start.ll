; RUN: %fold --only=word.dot-start -mcpu=gfx942 %s | FileCheck %s
; RUN: %fold -mcpu=gfx942 %s | llc | FileCheck %s --check-prefix=CODE
; RUN: wavefold --only=word.dot-start -mcpu=gfx906 %s -o - | not grep 'i1 true'
target triple = "amdgcn-amd-amdhsa"

; CODE-LABEL: from_zero:
; CODE-NOT: v_mov
; CODE: v_dot4_i32_i8 v0, v0, v1, 0 clamp
; CHECK-LABEL: @from_zero(
; CHECK-NEXT: i32 0, i1 true)
define i32 @from_zero(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @from_a_small_number(
; CHECK-NEXT: i32 -16, i1 true)
define i32 @from_a_small_number(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 -16, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @near_miss_literal(
; CHECK-NOT: i1 true
; CHECK: {{^}}declare
define i32 @near_miss_literal(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 1000, i1 false)
  ret i32 %r
}

define i32 @near_miss_variable(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 %c, i1 false)
  ret i32 %r
}

define i32 @near_miss_unsigned(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.udot4(i32 %a, i32 %b, i32 0, i1 false)
  ret i32 %r
}

define i32 @near_miss_chain(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 0, i1 false)
  %r = call i32 @llvm.amdgcn.sdot4(i32 %b, i32 %c, i32 %d, i1 false)
  ret i32 %r
}
