; A function is passed over only if it and all that it calls are identical.

; RUN: split-file %s %t
; RUN: not wavefold check %t/before.ll %t/after.ll | FileCheck %s
; CHECK:      @renamed: same (unchanged, so not run)
; CHECK-NEXT: @caller: differs
; CHECK:      @callee: differs
; CHECK:      @swapped: differs
; CHECK:      differs: 3 of 4 functions

; RUN: wavefold check --function=renamed --run-unchanged --trials=7 %t/before.ll %t/after.ll | FileCheck %s --check-prefix=FORCED
; FORCED:      @renamed: same (7 trials)
; FORCED-NEXT: same: 1 of 1 function (by testing, which is not proof)

; RUN: not wavefold check --function=other %t/before.ll %t/after.ll 2>&1 | FileCheck %s --check-prefix=MISSING
; MISSING: does not define @other

; RUN: not wavefold check /dev/null %t/after.ll 2>&1 | FileCheck %s --check-prefix=EMPTY
; EMPTY: '/dev/null' defines no function, but '{{.*}}after.ll' does

; RUN: wavefold --check %root/tests/cases/tfe_dmask_shrink.ll -o %t/out.ll 2>&1 | FileCheck %s --check-prefix=OPTIMIZED
; RUN: test -s %t/out.ll
; OPTIMIZED: tfe_dmask_shrink.ll: same: 1 changed function

; Without a datalayout line, what no rule changes is still unchanged.
; RUN: wavefold --check -mtriple=amdgcn-amd-amdhsa %t/before.ll -o %t/kept.ll 2>&1 | FileCheck %s --check-prefix=KEPT
; KEPT: before.ll: same: 0 changed functions

; A verdict says so if few of its trials judged the change.
; RUN: wavefold check --trials=16 %t/rare.ll %t/rare.after.ll | FileCheck %s --check-prefix=WEAK
; WEAK: @f: same ({{.*}}weak evidence: only {{[1-7]}} judged some of the changed code)

; An undecided output is still written, and the status says so, for one input or several.
; RUN: wavefold --check %t/opaque.ll -o %t/one.ll && exit 1 || test $? = 3
; RUN: wavefold --check %t/opaque.ll %t/before.ll -o %t/many/ && exit 1 || test $? = 3
; RUN: cmp %t/one.ll %t/many/opaque.ll

;--- before.ll
define i32 @renamed(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}

define i32 @caller() {
  %r = call i32 @callee()
  ret i32 %r
}

define internal i32 @callee() {
  ret i32 1
}

define i32 @swapped(i32 %x, i32 %y) {
  %r = sub i32 %x, %y
  ret i32 %r
}

;--- after.ll
define i32 @renamed(i32 %y) {
  %sum = add i32 %y, 1
  ret i32 %sum
}

define i32 @caller() {
  %r = call i32 @callee()
  ret i32 %r
}

define internal i32 @callee() {
  ret i32 2
}

define i32 @swapped(i32 %x, i32 %y) {
  %r = sub i32 %y, %x
  ret i32 %r
}

;--- rare.ll
define i32 @f(i32 inreg %x) {
  %h = mul i32 %x, -1640531535
  %top = lshr i32 %h, 28
  %is.rare = icmp eq i32 %top, 11
  br i1 %is.rare, label %rare, label %usual
rare:
  %r = add i32 %x, %x
  ret i32 %r
usual:
  ret i32 0
}

;--- rare.after.ll
define i32 @f(i32 inreg %x) {
  %h = mul i32 %x, -1640531535
  %top = lshr i32 %h, 28
  %is.rare = icmp eq i32 %top, 11
  br i1 %is.rare, label %rare, label %usual
rare:
  %r = shl i32 %x, 1
  ret i32 %r
usual:
  ret i32 0
}

;--- opaque.ll
target triple = "amdgcn-amd-amdhsa"

declare i32 @external(float)

define i32 @f() "target-cpu"="gfx1100" {
  %half = call float @llvm.amdgcn.rcp.f32(float 2.0)
  %r = call i32 @external(float %half)
  ret i32 %r
}
