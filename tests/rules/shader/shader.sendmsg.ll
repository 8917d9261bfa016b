; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @id_4(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 4, i32 poison)
define void @id_4(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 4, i32 %i)
  ret void
}

; CHECK-LABEL: @id_5(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 5, i32 poison)
define void @id_5(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 5, i32 %i)
  ret void
}

; CHECK-LABEL: @id_6(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 6, i32 poison)
define void @id_6(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 6, i32 %i)
  ret void
}

; CHECK-LABEL: @id_7(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 7, i32 poison)
define void @id_7(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 7, i32 %i)
  ret void
}

; CHECK-LABEL: @id_8(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 8, i32 poison)
define void @id_8(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 8, i32 %i)
  ret void
}

; CHECK-LABEL: @id_10(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 10, i32 poison)
define void @id_10(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 10, i32 %i)
  ret void
}

; CHECK-LABEL: @id_11(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 11, i32 poison)
define void @id_11(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 11, i32 %i)
  ret void
}

; CHECK-LABEL: @id_15(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 15, i32 poison)
define void @id_15(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 15, i32 %i)
  ret void
}

; CHECK-LABEL: @halt(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsghalt(i32 4, i32 poison)
define void @halt(i32 %i) {
  call void @llvm.amdgcn.s.sendmsghalt(i32 4, i32 noundef %i)
  ret void
}

; CHECK-LABEL: @id_3_from_gfx11(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 3, i32 poison)
define void @id_3_from_gfx11(i32 %i) "target-cpu"="gfx1100" {
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %i)
  ret void
}

; CHECK-LABEL: @four_bit_id(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 47, i32 poison)
define void @four_bit_id(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 47, i32 %i)
  ret void
}

; CHECK-LABEL: @above_the_id(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 260, i32 poison)
define void @above_the_id(i32 %i) "target-cpu"="gfx1100" {
  call void @llvm.amdgcn.s.sendmsg(i32 260, i32 %i)
  ret void
}

; CHECK-LABEL: @eight_bit_id(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 132, i32 %i)
define void @eight_bit_id(i32 %i) "target-cpu"="gfx1100" {
  call void @llvm.amdgcn.s.sendmsg(i32 132, i32 %i)
  ret void
}

; CHECK-LABEL: @id_3_before_gfx11(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %i)
define void @id_3_before_gfx11(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %i)
  ret void
}

; CHECK-LABEL: @id_3_on_any_processor(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %i)
define void @id_3_on_any_processor(i32 %i) "target-cpu"="generic" {
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %i)
  ret void
}

; CHECK-LABEL: @long_id_on_any_processor(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 132, i32 %i)
define void @long_id_on_any_processor(i32 %i) "target-cpu"="generic" {
  call void @llvm.amdgcn.s.sendmsg(i32 132, i32 %i)
  ret void
}

; CHECK-LABEL: @id_1(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %i)
define void @id_1(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %i)
  ret void
}

; CHECK-LABEL: @id_2(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 2, i32 %i)
define void @id_2(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 2, i32 %i)
  ret void
}

; CHECK-LABEL: @id_9(
; CHECK-NEXT: call void @llvm.amdgcn.s.sendmsg(i32 9, i32 %i)
define void @id_9(i32 %i) {
  call void @llvm.amdgcn.s.sendmsg(i32 9, i32 %i)
  ret void
}
