; The prover fails on what it does not model, and on a proof that says nothing.
; RUN: not %prove --variants %s 2>&1 | FileCheck %s
; RUN: not %prove %s 2>&1 | FileCheck %s --check-prefix=UNCHANGED
; UNCHANGED: there is nothing to prove

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %x) {
  ret i32 %x
}

; CHECK: @f.right_call: not modelled: llvm.amdgcn.wwm
define i32 @f.right_call(i32 %x) {
  %r = call i32 @llvm.amdgcn.wwm.i32(i32 %x)
  ret i32 %r
}

; CHECK: @f.wrong_float: not modelled: 'sitofp'
define i32 @f.wrong_float(i32 %x) {
  %f = sitofp i32 %x to float
  %r = bitcast float %f to i32
  ret i32 %r
}

; CHECK: @f.right_loop: not modelled: a loop
define i32 @f.right_loop(i32 %x) {
  br label %loop
loop:
  br label %loop
}

; CHECK: @f.right_but_differs: differs for %x = 0x00001234
define i32 @f.right_but_differs(i32 %x) {
  %c = icmp eq i32 %x, u0x1234
  %r = select i1 %c, i32 0, i32 %x
  ret i32 %r
}

define i32 @empty(i32 %x) {
  %r = shl i32 %x, 32
  ret i32 %r
}

; CHECK: @empty.right: it never gives a value
define i32 @empty.right(i32 %x) {
  ret i32 0
}
