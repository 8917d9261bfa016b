; RUN: %fold -mcpu=gfx900 --assume=full-waves %s | %name-dpp | FileCheck %s
; RUN: %fold -mcpu=gfx1100 --assume=full-waves %s | %name-dpp | FileCheck %s --check-prefix=GFX11

target triple = "amdgcn--"

; CHECK-LABEL: @xor8(
; CHECK-NEXT: (i32 poison, i32 %x, row_ror:8,
; CHECK-NOT: dpp
define i32 @xor8(i32 %x) {
  %r.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 280, i32 15, i32 12, i1 false)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %r.half, i32 %x, i32 264, i32 15, i32 3, i1 false)
  ret i32 %r
}

; gfx9 needs two moves, but no copy.
; CHECK-LABEL: @xor4(
; CHECK-NEXT: (i32 poison, i32 %x, row_
; CHECK-NEXT: dpp
; GFX11-LABEL: @xor4(
; GFX11-NEXT: (i32 poison, i32 %x, row_xmask:4,
define i32 @xor4(i32 %x) {
  %r.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 276, i32 15, i32 10, i1 false)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %r.half, i32 %x, i32 260, i32 15, i32 5, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @reversed_row(
; CHECK-NEXT: (i32 poison, i32 %x, row_mirror,
; CHECK-NOT: dpp
define i32 @reversed_row(i32 %x) {
  %a.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 280, i32 15, i32 12, i1 false)
  %a = call i32 @llvm.amdgcn.update.dpp.i32(i32 %a.half, i32 %x, i32 264, i32 15, i32 3, i1 false)
  %b.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %a, i32 %a, i32 276, i32 15, i32 10, i1 false)
  %b = call i32 @llvm.amdgcn.update.dpp.i32(i32 %b.half, i32 %a, i32 260, i32 15, i32 5, i1 false)
  %c = call i32 @llvm.amdgcn.update.dpp.i32(i32 %b, i32 %b, i32 78, i32 15, i32 15, i1 false)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %c, i32 %c, i32 177, i32 15, i32 15, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @there_and_back(
; CHECK-NEXT: ret i32 %x
define i32 @there_and_back(i32 %x) {
  %a = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 false)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %a, i32 177, i32 15, i32 15, i1 false)
  ret i32 %r
}

; lane.reduce sees each pair as one step, after which a rotation serves for xor 4.
; CHECK-LABEL: @in_a_sum(
; CHECK-NEXT: row_ror:8,
; CHECK-NEXT: add
; CHECK-NEXT: (i32 poison, i32 %{{.*}}, row_ror:{{4|12}},
; CHECK-NEXT: add
define i32 @in_a_sum(i32 %x) noinline {
  %a.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 280, i32 15, i32 12, i1 false)
  %a = call i32 @llvm.amdgcn.update.dpp.i32(i32 %a.half, i32 %x, i32 264, i32 15, i32 3, i1 false)
  %s = add i32 %x, %a
  %b.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %s, i32 %s, i32 276, i32 15, i32 10, i1 false)
  %b = call i32 @llvm.amdgcn.update.dpp.i32(i32 %b.half, i32 %s, i32 260, i32 15, i32 5, i1 false)
  %r = add i32 %s, %b
  ret i32 %r
}

; CHECK-LABEL: @half_used_elsewhere(
; CHECK: %r.half = 
; CHECK: (i32 %r.half,
define i32 @half_used_elsewhere(i32 %x) {
  %r.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 280, i32 15, i32 12, i1 false)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %r.half, i32 %x, i32 264, i32 15, i32 3, i1 false)
  %both = mul i32 %r, %r.half
  ret i32 %both
}

; CHECK-LABEL: @two_values(
; CHECK: i32 %y, row_shr:8
; CHECK: i32 %x, row_shl:8
define i32 @two_values(i32 %x, i32 %y) {
  %a = call i32 @llvm.amdgcn.update.dpp.i32(i32 %y, i32 %y, i32 280, i32 15, i32 12, i1 false)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %a, i32 %x, i32 264, i32 15, i32 3, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @lanes_may_be_inactive(
; CHECK: (i32 %x, i32 %x, row_shr:8
define i32 @lanes_may_be_inactive(i32 %x) "wavefold-assume"="no-full-waves" {
  %r.half = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 280, i32 15, i32 12, i1 false)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %r.half, i32 %x, i32 264, i32 15, i32 3, i1 false)
  ret i32 %r
}

; Poison is also the old operand here, which is no copy to get rid of.
; CHECK-LABEL: @poison_source(
; CHECK-NEXT: (i32 poison, i32 poison, row_shl:8,
define i32 @poison_source(i32 %x) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 poison, i32 264, i32 15, i32 15, i1 true)
  ret i32 %r
}
