; RUN: %fold --only=word.pick -mcpu=gfx942 %s | FileCheck %s
; RUN: wavefold --only=word.pick -mcpu=gfx700 %s -o - | not grep amdgcn.perm
target triple = "amdgcn-amd-amdhsa"

@sixteen = internal addrspace(4) constant [16 x i8] c"\03\09\0E\16\1F\2F\3C\4D\60\76\8B\A0\B7\CF\E6\FF"
@words = private addrspace(4) constant [2 x i32] [i32 67305985, i32 -1]
@from_host = addrspace(4) externally_initialized constant [16 x i8] c"\03\09\0E\16\1F\2F\3C\4D\60\76\8B\A0\B7\CF\E6\FF"
@replaceable = weak addrspace(4) constant [16 x i8] c"\03\09\0E\16\1F\2F\3C\4D\60\76\8B\A0\B7\CF\E6\FF"
@written = addrspace(4) global [16 x i8] c"\03\09\0E\16\1F\2F\3C\4D\60\76\8B\A0\B7\CF\E6\FF"
@long = internal addrspace(4) constant [32 x i8] zeroinitializer

; CHECK-LABEL: @from_two_words(
; CHECK-NEXT: %1 = freeze i32 %x
; CHECK-NEXT: %2 = freeze i32 %y
; CHECK-NEXT: %3 = lshr i32 %k, 4
; CHECK-NEXT: %4 = call i32 @llvm.amdgcn.perm(i32 %3, i32 %k, i32 83952640)
; CHECK-NEXT: %5 = and i32 %4, 117901063
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.perm(i32 %2, i32 %1, i32 %5)
; CHECK-NEXT: ret
define i32 @from_two_words(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  %n1 = lshr i32 %k, 4
  %i1 = and i32 %n1, 7
  %p1 = getelementptr i8, ptr addrspace(5) %t, i32 %i1
  %b1 = load i8, ptr addrspace(5) %p1
  %n2 = lshr i32 %k, 8
  %i2 = and i32 %n2, 7
  %p2 = getelementptr i8, ptr addrspace(5) %t, i32 %i2
  %b2 = load i8, ptr addrspace(5) %p2
  %n3 = lshr i32 %k, 12
  %i3 = and i32 %n3, 7
  %p3 = getelementptr i8, ptr addrspace(5) %t, i32 %i3
  %b3 = load i8, ptr addrspace(5) %p3
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %w3 = zext i8 %b3 to i32
  %v3 = shl i32 %w3, 24
  %r.0 = or i32 %w0, %v1
  %r.1 = or i32 %r.0, %v2
  %r = or i32 %r.1, %v3
  ret i32 %r
}

; CHECK-LABEL: @in_any_order(
; CHECK-NOT: {{alloca|store|load}}
; CHECK: ret 
define i32 @in_any_order(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %n0 = lshr i32 %k, 3
  %i0 = and i32 %n0, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  %n1 = lshr i32 %k, 11
  %i1 = and i32 %n1, 7
  %p1 = getelementptr i8, ptr addrspace(5) %t, i32 %i1
  %b1 = load i8, ptr addrspace(5) %p1
  %n2 = lshr i32 %k, 21
  %i2 = and i32 %n2, 7
  %p2 = getelementptr i8, ptr addrspace(5) %t, i32 %i2
  %b2 = load i8, ptr addrspace(5) %p2
  %n3 = lshr i32 %k, 29
  %i3 = and i32 %n3, 7
  %p3 = getelementptr i8, ptr addrspace(5) %t, i32 %i3
  %b3 = load i8, ptr addrspace(5) %p3
  %w2 = zext i8 %b2 to i32
  %w0 = zext i8 %b0 to i32
  %v0 = shl i32 %w0, 8
  %w3 = zext i8 %b3 to i32
  %v3 = shl i32 %w3, 16
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 24
  %r.0 = or i32 %w2, %v0
  %r.1 = or i32 %r.0, %v3
  %r = or i32 %r.1, %v1
  ret i32 %r
}

; CHECK-LABEL: @into_a_vector(
; CHECK-NOT: {{alloca|store|load}}
; CHECK: ret 
define <4 x i8> @into_a_vector(<8 x i8> %x, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store <8 x i8> %x, ptr addrspace(5) %t, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  %n1 = lshr i32 %k, 8
  %i1 = and i32 %n1, 7
  %p1 = getelementptr i8, ptr addrspace(5) %t, i32 %i1
  %b1 = load i8, ptr addrspace(5) %p1
  %n2 = lshr i32 %k, 16
  %i2 = and i32 %n2, 7
  %p2 = getelementptr i8, ptr addrspace(5) %t, i32 %i2
  %b2 = load i8, ptr addrspace(5) %p2
  %n3 = lshr i32 %k, 24
  %i3 = and i32 %n3, 7
  %p3 = getelementptr i8, ptr addrspace(5) %t, i32 %i3
  %b3 = load i8, ptr addrspace(5) %p3
  %e0 = insertelement <4 x i8> poison, i8 %b0, i32 0
  %e1 = insertelement <4 x i8> %e0, i8 %b1, i32 1
  %e2 = insertelement <4 x i8> %e1, i8 %b2, i32 2
  %r = insertelement <4 x i8> %e2, i8 %b3, i32 3
  ret <4 x i8> %r
}

; An index past the end would be undefined behaviour.
; CHECK-LABEL: @separate_indices(
; CHECK-NOT: {{alloca|store|load}}
; CHECK: ret 
define i32 @separate_indices(i64 %x, i32 %a, i32 %b, i32 %c, i32 %d) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i64 %x, ptr addrspace(5) %t, align 1
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %a
  %b0 = load i8, ptr addrspace(5) %p0
  %p1 = getelementptr i8, ptr addrspace(5) %t, i32 %b
  %b1 = load i8, ptr addrspace(5) %p1
  %p2 = getelementptr i8, ptr addrspace(5) %t, i32 %c
  %b2 = load i8, ptr addrspace(5) %p2
  %p3 = getelementptr i8, ptr addrspace(5) %t, i32 %d
  %b3 = load i8, ptr addrspace(5) %p3
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %w3 = zext i8 %b3 to i32
  %v3 = shl i32 %w3, 24
  %r.0 = or i32 %w0, %v1
  %r.1 = or i32 %r.0, %v2
  %r = or i32 %r.1, %v3
  ret i32 %r
}

; CHECK-LABEL: @one_byte(
; CHECK-NOT: {{alloca|store|load}}
; CHECK: ret 
define i8 @one_byte(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}

; CHECK-LABEL: @used_apart(
; CHECK-COUNT-2: @llvm.amdgcn.perm
; CHECK-NOT: @llvm.amdgcn.perm
; CHECK: ret 
define i8 @used_apart(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  %n1 = lshr i32 %k, 4
  %i1 = and i32 %n1, 7
  %p1 = getelementptr i8, ptr addrspace(5) %t, i32 %i1
  %b1 = load i8, ptr addrspace(5) %p1
  %n2 = lshr i32 %k, 8
  %i2 = and i32 %n2, 7
  %p2 = getelementptr i8, ptr addrspace(5) %t, i32 %i2
  %b2 = load i8, ptr addrspace(5) %p2
  %n3 = lshr i32 %k, 12
  %i3 = and i32 %n3, 7
  %p3 = getelementptr i8, ptr addrspace(5) %t, i32 %i3
  %b3 = load i8, ptr addrspace(5) %p3
  %r.0 = xor i8 %b0, %b1
  %r.1 = xor i8 %r.0, %b2
  %r = xor i8 %r.1, %b3
  ret i8 %r
}

; CHECK-LABEL: @changed_between(
; CHECK-NOT: {{alloca|store|load}}
; CHECK: ret 
define i32 @changed_between(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  %n1 = lshr i32 %k, 8
  %i1 = and i32 %n1, 7
  %p1 = getelementptr i8, ptr addrspace(5) %t, i32 %i1
  %b1 = load i8, ptr addrspace(5) %p1
  store i32 %k, ptr addrspace(5) %t, align 1
  %n2 = lshr i32 %k, 16
  %i2 = and i32 %n2, 7
  %p2 = getelementptr i8, ptr addrspace(5) %t, i32 %i2
  %b2 = load i8, ptr addrspace(5) %p2
  %n3 = lshr i32 %k, 24
  %i3 = and i32 %n3, 7
  %p3 = getelementptr i8, ptr addrspace(5) %t, i32 %i3
  %b3 = load i8, ptr addrspace(5) %p3
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %w3 = zext i8 %b3 to i32
  %v3 = shl i32 %w3, 24
  %r.0 = or i32 %w0, %v1
  %r.1 = or i32 %r.0, %v2
  %r = or i32 %r.1, %v3
  ret i32 %r
}

; CHECK-LABEL: @filled_earlier(
; CHECK-NOT: {{alloca|store|load}}
; CHECK: ret 
define i8 @filled_earlier(i32 %x, i32 %y, i32 %k, i1 noundef %c) {
entry:
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  br i1 %c, label %pick, label %skip
pick:
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
skip:
  ret i8 0
}

; CHECK-LABEL: @table_of_16(
; CHECK: @llvm.amdgcn.perm(i32 1295789855, i32 370018563,
; CHECK: @llvm.amdgcn.perm(i32 -1650761, i32 -1601472928,
; CHECK: %r = call i32 @llvm.amdgcn.perm(
; CHECK-NEXT: ret
define i32 @table_of_16(i32 %k) {
  %n0 = lshr i32 %k, 4
  %i0 = and i32 %n0, 15
  %p0 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  %n1 = lshr i32 %k, 12
  %i1 = and i32 %n1, 15
  %p1 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %i1
  %b1 = load i8, ptr addrspace(4) %p1
  %n2 = lshr i32 %k, 20
  %i2 = and i32 %n2, 15
  %p2 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %i2
  %b2 = load i8, ptr addrspace(4) %p2
  %n3 = lshr i32 %k, 28
  %i3 = and i32 %n3, 15
  %p3 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %i3
  %b3 = load i8, ptr addrspace(4) %p3
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %w3 = zext i8 %b3 to i32
  %v3 = shl i32 %w3, 24
  %r.0 = or i32 %w0, %v1
  %r.1 = or i32 %r.0, %v2
  %r = or i32 %r.1, %v3
  ret i32 %r
}

; CHECK-LABEL: @table_of_16_used_apart(
; CHECK-NOT: {{alloca|store|load}}
; CHECK: ret 
define i8 @table_of_16_used_apart(i32 %k) {
  %i0 = and i32 %k, 15
  %p0 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  %n1 = lshr i32 %k, 4
  %i1 = and i32 %n1, 15
  %p1 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %i1
  %b1 = load i8, ptr addrspace(4) %p1
  %n2 = lshr i32 %k, 8
  %i2 = and i32 %n2, 15
  %p2 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %i2
  %b2 = load i8, ptr addrspace(4) %p2
  %n3 = lshr i32 %k, 12
  %i3 = and i32 %n3, 15
  %p3 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %i3
  %b3 = load i8, ptr addrspace(4) %p3
  %r.0 = xor i8 %b0, %b1
  %r.1 = xor i8 %r.0, %b2
  %r = xor i8 %r.1, %b3
  ret i8 %r
}

; CHECK-LABEL: @indices_in_bytes(
; CHECK-NOT: {{alloca|store|load}}
; CHECK: ret 
define i32 @indices_in_bytes(i8 %a, i8 %b, i8 %c, i8 %d) {
  %a.wide = zext i8 %a to i32
  %b.wide = zext i8 %b to i32
  %c.wide = zext i8 %c to i32
  %d.wide = zext i8 %d to i32
  %n0 = lshr i32 %a.wide, 4
  %p0 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %n0
  %b0 = load i8, ptr addrspace(4) %p0
  %n1 = lshr i32 %b.wide, 4
  %p1 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %n1
  %b1 = load i8, ptr addrspace(4) %p1
  %n2 = lshr i32 %c.wide, 4
  %p2 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %n2
  %b2 = load i8, ptr addrspace(4) %p2
  %n3 = lshr i32 %d.wide, 4
  %p3 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %n3
  %b3 = load i8, ptr addrspace(4) %p3
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %w3 = zext i8 %b3 to i32
  %v3 = shl i32 %w3, 24
  %r.0 = or i32 %w0, %v1
  %r.1 = or i32 %r.0, %v2
  %r = or i32 %r.1, %v3
  ret i32 %r
}

; CHECK-LABEL: @part_of_a_table(
; CHECK: @llvm.amdgcn.perm(i32 0, i32 -1650761,
define i32 @part_of_a_table(i32 %k) {
  %row = getelementptr i8, ptr addrspace(4) @sixteen, i32 12
  %i0 = and i32 %k, 3
  %p0 = getelementptr i8, ptr addrspace(4) %row, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  %n1 = lshr i32 %k, 2
  %i1 = and i32 %n1, 3
  %p1 = getelementptr i8, ptr addrspace(4) %row, i32 %i1
  %b1 = load i8, ptr addrspace(4) %p1
  %n2 = lshr i32 %k, 8
  %i2 = and i32 %n2, 3
  %p2 = getelementptr i8, ptr addrspace(4) %row, i32 %i2
  %b2 = load i8, ptr addrspace(4) %p2
  %n3 = lshr i32 %k, 10
  %i3 = and i32 %n3, 3
  %p3 = getelementptr i8, ptr addrspace(4) %row, i32 %i3
  %b3 = load i8, ptr addrspace(4) %p3
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %w2 = zext i8 %b2 to i32
  %v2 = shl i32 %w2, 16
  %w3 = zext i8 %b3 to i32
  %v3 = shl i32 %w3, 24
  %r.0 = or i32 %w0, %v1
  %r.1 = or i32 %r.0, %v2
  %r = or i32 %r.1, %v3
  ret i32 %r
}

; CHECK-LABEL: @table_of_words(
; CHECK: @llvm.amdgcn.perm(i32 -1, i32 67305985,
define i8 @table_of_words(i32 %k) {
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(4) @words, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  ret i8 %b0
}

; CHECK-LABEL: @near_miss_one_of_16(
; CHECK-NOT: @llvm.amdgcn.perm
; CHECK: {{^}}declare
define i8 @near_miss_one_of_16(i32 %k) {
  %i0 = and i32 %k, 15
  %p0 = getelementptr i8, ptr addrspace(4) @sixteen, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  ret i8 %b0
}

define i8 @near_miss_uniform(i32 inreg %k) {
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(4) @words, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  ret i8 %b0
}

define i8 @near_miss_from_host(i32 %k) {
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(4) @from_host, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  ret i8 %b0
}

define i8 @near_miss_replaceable(i32 %k) {
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(4) @replaceable, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  ret i8 %b0
}

define i8 @near_miss_written(i32 %k) {
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(4) @written, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  ret i8 %b0
}

define i8 @near_miss_long(i32 %k) {
  %i0 = and i32 %k, 31
  %p0 = getelementptr i8, ptr addrspace(4) @long, i32 %i0
  %b0 = load i8, ptr addrspace(4) %p0
  ret i8 %b0
}

define i8 @near_miss_volatile_load(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load volatile i8, ptr addrspace(5) %p0
  ret i8 %b0
}

define i8 @near_miss_volatile_store(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store volatile i32 %y, ptr addrspace(5) %at4, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}

define i8 @near_miss_byte_stored(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %at5 = getelementptr i8, ptr addrspace(5) %t, i32 5
  store i8 1, ptr addrspace(5) %at5, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}

define i8 @near_miss_stored_anywhere(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %j = and i32 %y, 4
  %any = getelementptr i8, ptr addrspace(5) %t, i32 %j
  store i32 0, ptr addrspace(5) %any
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}

define i8 @near_miss_escapes(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  call void @change(ptr addrspace(5) %t)
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}

define i8 @near_miss_half_filled(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}

define i8 @near_miss_stored_on_one_path(i32 %x, i32 %y, i32 %k, i1 %c) {
entry:
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  br i1 %c, label %change, label %pick
change:
  store i32 %k, ptr addrspace(5) %t, align 1
  br label %pick
pick:
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}

define i8 @near_miss_wider_steps(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %i = and i32 %k, 3
  %p = getelementptr i16, ptr addrspace(5) %t, i32 %i
  %r = load i8, ptr addrspace(5) %p
  ret i8 %r
}

declare void @change(ptr addrspace(5))
