; RUN: %fold --only=word.load -mcpu=gfx1100 %s | FileCheck %s
; RUN: wavefold --only=word.load -mcpu=gfx803 %s -o - | not grep 'load i32'
; RUN: sed s/amdhsa/amdpal/ %s | wavefold --only=word.load -mcpu=gfx1100 - | not grep 'load i32'
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @half_and_two_bytes(
; CHECK-NEXT: %r = load i32, ptr addrspace(1) %p, align 1
; CHECK-NEXT: ret
define i32 @half_and_two_bytes(ptr addrspace(1) %p) {
  %low = load i16, ptr addrspace(1) %p, align 1
  %at = getelementptr i8, ptr addrspace(1) %p, i64 2
  %high = load <2 x i8>, ptr addrspace(1) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 16, i32 24>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  ret i32 %r
}

; CHECK-LABEL: @near_miss_gap(
; CHECK-NOT: load i32
define i32 @near_miss_gap(ptr addrspace(1) %p) {
  %low = load i16, ptr addrspace(1) %p, align 1
  %at = getelementptr i8, ptr addrspace(1) %p, i64 3
  %high = load <2 x i8>, ptr addrspace(1) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 16, i32 24>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  ret i32 %r
}

define i32 @near_miss_swapped(ptr addrspace(1) %p) {
  %low = load i16, ptr addrspace(1) %p, align 1
  %at = getelementptr i8, ptr addrspace(1) %p, i64 2
  %high = load <2 x i8>, ptr addrspace(1) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 24, i32 16>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  ret i32 %r
}

define i32 @near_miss_other_pointer(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %low = load i16, ptr addrspace(1) %p, align 1
  %at = getelementptr i8, ptr addrspace(1) %q, i64 2
  %high = load <2 x i8>, ptr addrspace(1) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 16, i32 24>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  ret i32 %r
}

define i32 @near_miss_store_between(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %low = load i16, ptr addrspace(1) %p, align 1
  store i8 0, ptr addrspace(1) %q
  %at = getelementptr i8, ptr addrspace(1) %p, i64 2
  %high = load <2 x i8>, ptr addrspace(1) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 16, i32 24>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  ret i32 %r
}

define i32 @near_miss_volatile(ptr addrspace(1) %p) {
  %low = load volatile i16, ptr addrspace(1) %p, align 1
  %at = getelementptr i8, ptr addrspace(1) %p, i64 2
  %high = load <2 x i8>, ptr addrspace(1) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 16, i32 24>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  ret i32 %r
}

define i32 @near_miss_part_stays(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %low = load i16, ptr addrspace(1) %p, align 1
  %at = getelementptr i8, ptr addrspace(1) %p, i64 2
  %high = load <2 x i8>, ptr addrspace(1) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 16, i32 24>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  store i16 %low, ptr addrspace(1) %q
  ret i32 %r
}

define i32 @near_miss_lds(ptr addrspace(3) %p) {
  %low = load i16, ptr addrspace(3) %p, align 1
  %at = getelementptr i8, ptr addrspace(3) %p, i64 2
  %high = load <2 x i8>, ptr addrspace(3) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 16, i32 24>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  ret i32 %r
}

define i32 @near_miss_uniform(ptr addrspace(1) inreg %p) {
  %low = load i16, ptr addrspace(1) %p, align 1
  %at = getelementptr i8, ptr addrspace(1) %p, i64 2
  %high = load <2 x i8>, ptr addrspace(1) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 16, i32 24>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  ret i32 %r
}
