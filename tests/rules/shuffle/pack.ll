; RUN: %fold -mcpu=gfx1030 --strict %s | FileCheck %s

target triple = "amdgcn--"

; CHECK-LABEL: @two(
; CHECK: freeze
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
; CHECK-NOT: bpermute
; CHECK: ret
define i16 @two(i16 %a, i16 %b, i32 %address) {
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %y.wide = zext i16 %b to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide)
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

; CHECK-LABEL: @second_comes_late(
; CHECK: %late = mul
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
; CHECK-NOT: bpermute
; CHECK: ret
define i16 @second_comes_late(i16 %a, i16 %b, i32 %address) {
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %late = mul i16 %b, 3
  %y.wide = zext i16 %late to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide)
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

; CHECK-LABEL: @halves_of_a_word(
; CHECK: ds.bpermute(i32 %address, i32 %w)
; CHECK-NOT: bpermute
; CHECK: ret
define i16 @halves_of_a_word(i32 %w, i32 %address) {
  %a = trunc i32 %w to i16
  %top = lshr i32 %w, 16
  %b = trunc i32 %top to i16
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %y.wide = zext i16 %b to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide)
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

; CHECK-LABEL: @second_needs_first(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i16 @second_needs_first(i16 %a, i16 %b, i32 %address) {
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %y.wide = zext i16 %x to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide)
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

; CHECK-LABEL: @first_is_needed_early(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i16 @first_is_needed_early(i16 %a, i16 %b, i32 %address) {
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %late = mul i16 %x, %b
  %y.wide = zext i16 %late to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide)
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

; CHECK-LABEL: @other_index(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i16 @other_index(i16 %a, i16 %b, i32 %address, i32 %other) {
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %y.wide = zext i16 %b to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %other, i32 %y.wide)
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

; CHECK-LABEL: @whole_word(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i16 @whole_word(i16 %a, i32 %w, i32 %address) {
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %w)
  %top = lshr i32 %moved, 9
  %y = trunc i32 %top to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

; CHECK-LABEL: @known_map(
; CHECK: update.dpp
; CHECK-NOT: update.dpp
; CHECK: ret
define i16 @known_map(i16 %a, i16 %b) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 1
  %address = shl i32 %index, 2
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %y.wide = zext i16 %b to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide)
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

; CHECK-LABEL: @both_fuse(
; CHECK: update.dpp
; CHECK: update.dpp
define i16 @both_fuse(i16 %a, i16 %b) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 1
  %address = shl i32 %index, 2
  %p.wide = zext i16 %a to i32
  %p.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %p.wide)
  %p = trunc i32 %p.word to i16
  %q.wide = zext i16 %b to i32
  %q.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %q.wide)
  %q = trunc i32 %q.word to i16
  %x = add i16 %a, %p
  %y = add i16 %b, %q
  %r = sub i16 %x, %y
  ret i16 %r
}
