; RUN: %expand %s > %t.ll
; RUN: %fold -mcpu=gfx900 --assume=full-waves %t.ll | FileCheck %s
; Reductions and scans of flags are ballots.

target triple = "amdgcn--"

; CHECK-LABEL: @count(
; CHECK: ballot.i64(i1 %c)
; CHECK-NEXT: ctpop
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define i32 @count(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = zext i1 %c to i32
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = add i32 $last, %m$d
#end
  ret i32 %s1
}

; CHECK-LABEL: @weighted(
; CHECK: ctpop
; CHECK: mul i32 %{{.*}}, 5
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define i32 @weighted(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = select i1 %c, i32 0, i32 5
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = add i32 $last, %m$d
#end
  ret i32 %s1
}

; CHECK-LABEL: @count_of_floats(
; CHECK: ctpop
; CHECK: uitofp
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define float @count_of_floats(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = uitofp i1 %c to float
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(float $last, $d)
  %s$d = fadd float $last, %m$d
#end
  ret float %s1
}

; CHECK-LABEL: @any(
; CHECK: ballot.i64(i1 %c)
; CHECK-NEXT: icmp ne
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define i32 @any(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = zext i1 %c to i32
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = or i32 $last, %m$d
#end
  ret i32 %s1
}

; CHECK-LABEL: @all(
; CHECK: xor i1 %c, true
; CHECK-NEXT: ballot
; CHECK-NEXT: icmp eq
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define i32 @all(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = zext i1 %c to i32
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = call i32 @llvm.umin.i32(i32 $last, i32 %m$d)
#end
  ret i32 %s1
}

; The larger of -1 and 0 is -1 only if every lane holds it.
; CHECK-LABEL: @all_by_sign(
; CHECK: ballot
; CHECK-NEXT: icmp eq
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define i32 @all_by_sign(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = sext i1 %c to i32
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = call i32 @llvm.smax.i32(i32 $last, i32 %m$d)
#end
  ret i32 %s1
}

; CHECK-LABEL: @parity(
; CHECK: ctpop
; CHECK: and i32 %{{.*}}, 1
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define i32 @parity(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = and i32 %x, 1
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = xor i32 $last, %m$d
#end
  ret i32 %s1
}

; CHECK-LABEL: @lane_bits(
; CHECK: ballot
; CHECK: lshr i64 %{{.*}}, 32
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define i32 @lane_bits(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %place = and i32 %lane, 31
  %bit = shl i32 1, %place
  %v = select i1 %c, i32 %bit, i32 0
#for d in 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = or i32 $last, %m$d
#end
  ret i32 %s1
}

; Poison in a higher lane must not reach a lower one.
; CHECK-LABEL: @rank(
; CHECK: freeze
; CHECK: mbcnt.lo(i32 %
; CHECK: mbcnt.hi(i32 %
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define i32 @rank(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = zext i1 %c to i32
#for d in 1 2 4 8 16 32 from %v
  %m$d = up(i32 $last, $d)
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %m$d.fits, i32 %t$d, i32 $last
#end
  ret i32 %s32
}

; CHECK-LABEL: @from_above(
; CHECK: ctpop
; CHECK: sub i32
; CHECK-NOT: {{bpermute|swizzle|dpp}}
define i32 @from_above(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = zext i1 %c to i32
#for d in 1 2 4 8 16 32 from %v
  %m$d = down(i32 $last, $d)
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %m$d.fits, i32 %t$d, i32 $last
#end
  ret i32 %s32
}

; CHECK-LABEL: @three_values(
; CHECK-NOT: amdgcn.ballot
; CHECK: ret
define i32 @three_values(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = and i32 %x, 3
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = add i32 $last, %m$d
#end
  ret i32 %s1
}

; CHECK-LABEL: @other_arm(
; CHECK-NOT: amdgcn.ballot
; CHECK: ret
define i32 @other_arm(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = select i1 %c, i32 2, i32 1
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = add i32 $last, %m$d
#end
  ret i32 %s1
}

; A sum of tenths depends on its order.
; CHECK-LABEL: @tenths(
; CHECK-NOT: amdgcn.ballot
; CHECK: ret
define float @tenths(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = select i1 %c, float 0x3FB99999A0000000, float 0.0
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(float $last, $d)
  %s$d = fadd float $last, %m$d
#end
  ret float %s1
}

; CHECK-LABEL: @counted_twice(
; CHECK-NOT: amdgcn.ballot
; CHECK: ret
define i32 @counted_twice(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = zext i1 %c to i32
#for d in 3 1 2 4 8 16 32 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = add i32 $last, %m$d
#end
  ret i32 %s32
}

; Four fused sums are shorter.
; CHECK-LABEL: @four_groups(
; CHECK-NOT: amdgcn.ballot
; CHECK: ret
define i32 @four_groups(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %v = zext i1 %c to i32
#for d in 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = add i32 $last, %m$d
#end
  ret i32 %s1
}

; CHECK-LABEL: @other_bits(
; CHECK-NOT: amdgcn.ballot
; CHECK: ret
define i32 @other_bits(i32 %x) {
#lane
  %c = icmp sgt i32 %x, 0
  %place = and i32 %lane, 15
  %bit = shl i32 1, %place
  %v = select i1 %c, i32 %bit, i32 0
#for d in 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = or i32 $last, %m$d
#end
  ret i32 %s1
}

; CHECK-LABEL: @lanes_may_be_inactive(
; CHECK-NOT: amdgcn.ballot
; CHECK: ret
define i32 @lanes_may_be_inactive(i32 %x) "wavefold-assume"="no-full-waves" {
#lane
  %c = icmp sgt i32 %x, 0
  %v = zext i1 %c to i32
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %s$d = add i32 $last, %m$d
#end
  ret i32 %s1
}
