; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s

target triple = "amdgcn--"

; CHECK-LABEL: @later(
; CHECK: %own = select i1 %c, float %a, float %b
; CHECK-NEXT: %bits = bitcast float %own to i32
define float @later(i1 %c, i1 %d, float %a, float %b, i32 %address) {
  %a.bits = bitcast float %a to i32
  %b.bits = bitcast float %b to i32
  %bits = select i1 %c, i32 %a.bits, i32 %b.bits
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %own = select i1 %c, float %a, float %b
  %moved = bitcast i32 %word to float
  %r = fadd float %own, %moved
  ret float %r
}

; CHECK-LABEL: @earlier_with_flags(
; CHECK: %own = select i1 %c, float %a, float %b
; CHECK-NEXT: %bits = bitcast float %own to i32
define float @earlier_with_flags(i1 %c, i1 %d, float %a, float %b, i32 %address) {
  %a.bits = bitcast float %a to i32
  %b.bits = bitcast float %b to i32
  %own = select nnan i1 %c, float %a, float %b
  %bits = select i1 %c, i32 %a.bits, i32 %b.bits
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %moved = bitcast i32 %word to float
  %r = fadd float %own, %moved
  ret float %r
}

; CHECK-LABEL: @other_condition(
; CHECK: %bits = select
define float @other_condition(i1 %c, i1 %d, float %a, float %b, i32 %address) {
  %a.bits = bitcast float %a to i32
  %b.bits = bitcast float %b to i32
  %bits = select i1 %c, i32 %a.bits, i32 %b.bits
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %own = select i1 %d, float %a, float %b
  %moved = bitcast i32 %word to float
  %r = fadd float %own, %moved
  ret float %r
}

; CHECK-LABEL: @other_arms(
; CHECK: %bits = select
define float @other_arms(i1 %c, i1 %d, float %a, float %b, i32 %address) {
  %a.bits = bitcast float %a to i32
  %b.bits = bitcast float %b to i32
  %bits = select i1 %c, i32 %a.bits, i32 %b.bits
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %own = select i1 %c, float %b, float %a
  %moved = bitcast i32 %word to float
  %r = fadd float %own, %moved
  ret float %r
}

; CHECK-LABEL: @cast_either_way(
; CHECK: %own = select i1 %c, float
; CHECK-NEXT: %bits = bitcast float %own to i32
define float @cast_either_way(i1 %c, i32 %a.bits, float %b, i32 %address) {
  %b.bits = bitcast float %b to i32
  %bits = select i1 %c, i32 %a.bits, i32 %b.bits
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %a = bitcast i32 %a.bits to float
  %own = select i1 %c, float %a, float %b
  %moved = bitcast i32 %word to float
  %r = fadd float %own, %moved
  ret float %r
}

; CHECK-LABEL: @sunk(
; CHECK: %own = select i1 %c, float %a, float 1.0
; CHECK-NEXT: %bits = bitcast float %own to i32
define float @sunk(i1 %c, i1 %d, float %a, i32 %address) {
  %a.bits = bitcast float %a to i32
  %bits = select i1 %c, i32 %a.bits, i32 1065353216
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  br i1 %d, label %sum, label %none
sum:
  %own = select i1 %c, float %a, float 1.0
  %moved = bitcast i32 %word to float
  %r = fadd float %own, %moved
  ret float %r
none:
  ret float 0.0
}

; CHECK-LABEL: @in_another_branch(
; CHECK: %bits = select
define float @in_another_branch(i1 %c, i1 %d, float %a, float %b, i32 %address) {
  br i1 %d, label %moves, label %stays
moves:
  %a.bits = bitcast float %a to i32
  %b.bits = bitcast float %b to i32
  %bits = select i1 %c, i32 %a.bits, i32 %b.bits
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %moved = bitcast i32 %word to float
  ret float %moved
stays:
  %own = select i1 %c, float %a, float %b
  ret float %own
}

; One poison element would spoil the whole double.
; CHECK-LABEL: @from_a_pair(
; CHECK: %bits = select
define double @from_a_pair(i1 %c, <2 x i32> %a.bits, <2 x i32> %b.bits, i32 %address) {
  %bits = select i1 %c, <2 x i32> %a.bits, <2 x i32> %b.bits
  %low = extractelement <2 x i32> %bits, i32 0
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %low)
  %a = bitcast <2 x i32> %a.bits to double
  %b = bitcast <2 x i32> %b.bits to double
  %own = select i1 %c, double %a, double %b
  %moved = sitofp i32 %word to double
  %r = fadd double %own, %moved
  ret double %r
}

; CHECK-LABEL: @phis(
; CHECK: %own = phi float
; CHECK-NEXT: %bits = bitcast float %own to i32
define float @phis(i1 %c, i32 %a.bits, i32 %address) {
entry:
  %a = bitcast i32 %a.bits to float
  br i1 %c, label %take, label %join
take:
  br label %join
join:
  %bits = phi i32 [ %a.bits, %take ], [ 0, %entry ]
  %own = phi nsz float [ %a, %take ], [ 0.0, %entry ]
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %moved = bitcast i32 %word to float
  %r = fadd float %own, %moved
  ret float %r
}

; CHECK-LABEL: @phis_of_other_constants(
; CHECK: %bits = phi
define float @phis_of_other_constants(i1 %c, i32 %a.bits, i32 %address) {
entry:
  %a = bitcast i32 %a.bits to float
  br i1 %c, label %take, label %join
take:
  br label %join
join:
  %bits = phi i32 [ %a.bits, %take ], [ 0, %entry ]
  %own = phi nsz float [ %a, %take ], [ -0.0, %entry ]
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %moved = bitcast i32 %word to float
  %r = fadd float %own, %moved
  ret float %r
}
