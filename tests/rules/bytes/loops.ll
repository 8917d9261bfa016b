; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @vector(
; CHECK: phi i32 [ 0, %entry ], [ %next
; CHECK-NEXT: phi i32
; CHECK-NOT: umax.v4i8
; CHECK: ret
define i32 @vector(ptr addrspace(1) %in, i32 %y) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = phi <4 x i8> [ zeroinitializer, %entry ], [ %s, %loop ]
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %loaded = load i32, ptr addrspace(1) %p
  %w = xor i32 %loaded, %y
  %b = bitcast i32 %w to <4 x i8>
  %s = call <4 x i8> @llvm.umax.v4i8(<4 x i8> %a, <4 x i8> %b)
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 3
  br i1 %done, label %exit, label %loop
exit:
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @four_phis(
; CHECK-NOT: i8
; CHECK: ret void
define void @four_phis(ptr addrspace(1) inreg %base, i32 %y) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %out = getelementptr i64, ptr addrspace(1) %base, i32 %id
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a0 = phi i8 [ 0, %entry ], [ %s0, %loop ]
  %a1 = phi i8 [ 0, %entry ], [ %s1, %loop ]
  %a2 = phi i8 [ 0, %entry ], [ %s2, %loop ]
  %a3 = phi i8 [ 0, %entry ], [ %s3, %loop ]
  %w = mul i32 %y, %i
  %b0.word = lshr i32 %w, 0
  %b0 = trunc i32 %b0.word to i8
  %b1.word = lshr i32 %w, 8
  %b1 = trunc i32 %b1.word to i8
  %b2.word = lshr i32 %w, 16
  %b2 = trunc i32 %b2.word to i8
  %b3.word = lshr i32 %w, 24
  %b3 = trunc i32 %b3.word to i8
  %s0 = call i8 @llvm.sadd.sat.i8(i8 %a0, i8 %b0)
  %s1 = call i8 @llvm.sadd.sat.i8(i8 %a1, i8 %b1)
  %s2 = call i8 @llvm.sadd.sat.i8(i8 %a2, i8 %b2)
  %s3 = call i8 @llvm.sadd.sat.i8(i8 %a3, i8 %b3)
  %z0 = zext i8 %s0 to i32
  %j0 = shl i32 %z0, 0
  %z1 = zext i8 %s1 to i32
  %j1 = shl i32 %z1, 8
  %z2 = zext i8 %s2 to i32
  %j2 = shl i32 %z2, 16
  %z3 = zext i8 %s3 to i32
  %j3 = shl i32 %z3, 24
  %low = or i32 %j0, %j1
  %high = or i32 %j2, %j3
  %r = or i32 %low, %high
  store i32 %r, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @near_miss_byte_is_needed(
; CHECK-COUNT-4: phi i8
define void @near_miss_byte_is_needed(ptr addrspace(1) inreg %base, i32 %y) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %out = getelementptr i64, ptr addrspace(1) %base, i32 %id
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a0 = phi i8 [ 0, %entry ], [ %s0, %loop ]
  %a1 = phi i8 [ 0, %entry ], [ %s1, %loop ]
  %a2 = phi i8 [ 0, %entry ], [ %s2, %loop ]
  %a3 = phi i8 [ 0, %entry ], [ %s3, %loop ]
  %w = mul i32 %y, %i
  %b0.word = lshr i32 %w, 0
  %b0 = trunc i32 %b0.word to i8
  %b1.word = lshr i32 %w, 8
  %b1 = trunc i32 %b1.word to i8
  %b2.word = lshr i32 %w, 16
  %b2 = trunc i32 %b2.word to i8
  %b3.word = lshr i32 %w, 24
  %b3 = trunc i32 %b3.word to i8
  %s0 = call i8 @llvm.sadd.sat.i8(i8 %a0, i8 %b0)
  %s1 = call i8 @llvm.sadd.sat.i8(i8 %a1, i8 %b1)
  %s2 = call i8 @llvm.sadd.sat.i8(i8 %a2, i8 %b2)
  %s3 = call i8 @llvm.sadd.sat.i8(i8 %a3, i8 %b3)
  %other = getelementptr i8, ptr addrspace(1) %out, i32 4
  store i8 %a2, ptr addrspace(1) %other
  %z0 = zext i8 %s0 to i32
  %j0 = shl i32 %z0, 0
  %z1 = zext i8 %s1 to i32
  %j1 = shl i32 %z1, 8
  %z2 = zext i8 %s2 to i32
  %j2 = shl i32 %z2, 16
  %z3 = zext i8 %s3 to i32
  %j3 = shl i32 %z3, 24
  %low = or i32 %j0, %j1
  %high = or i32 %j2, %j3
  %r = or i32 %low, %high
  store i32 %r, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @invariant_stays_outside(
; CHECK: sub {{<4 x i8>|i32}}
; CHECK: {{^}}loop:
define i32 @invariant_stays_outside(i32 %x, i32 %y) {
entry:
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %m = mul <4 x i8> %a, %b
  %t = sub <4 x i8> %m, %a
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %v = bitcast i32 %sum to <4 x i8>
  %s = call <4 x i8> @llvm.ssub.sat.v4i8(<4 x i8> %t, <4 x i8> %v)
  %total = bitcast <4 x i8> %s to i32
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %total
}
