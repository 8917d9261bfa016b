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
