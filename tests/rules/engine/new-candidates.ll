; A replaced value with several uses may make candidates of them, and one run must find those.
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s

target triple = "amdgcn--"

; CHECK-LABEL: @twice_in_a_phi(
; CHECK-NOT: = phi
; CHECK: ret i32
define i32 @twice_in_a_phi(i1 %c) {
entry:
  %id = call i32 @llvm.amdgcn.workgroup.id.y()
  %least = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %id, i32 1)
  br i1 %c, label %arm, label %join
arm:
  br label %join
join:
  %r = phi i32 [ %least, %entry ], [ %least, %arm ]
  ret i32 %r
}
