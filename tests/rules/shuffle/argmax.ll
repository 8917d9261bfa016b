; RUN: %expand %s > %t.ll
; RUN: %fold -mcpu=gfx900 --assume=full-waves %t.ll | FileCheck %s

target triple = "amdgcn--"

; CHECK-LABEL: @lowest_lane(
; CHECK-NOT: %takes
; CHECK: llvm.smax
; CHECK: ballot
; CHECK-NEXT: cttz
define i32 @lowest_lane(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @argmin_highest_lane(
; CHECK-NOT: %takes
; CHECK: llvm.umin
; CHECK: ballot
; CHECK-NEXT: ctlz
define i32 @argmin_highest_lane(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp ult i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp ugt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @any_indices(
; CHECK-NOT: %takes
; CHECK: llvm.smax
; CHECK: select i1 %{{.*}}, i32 %i0, i32 2147483647
; CHECK: llvm.smin
define i32 @any_indices(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %y, 1023
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @rows(
; CHECK-NOT: %takes
; CHECK: llvm.smax
; CHECK-NOT: ballot
; CHECK: llvm.smin
define i32 @rows(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @value_too(
; CHECK-NOT: %takes
; CHECK: ballot
define i32 @value_too(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = call i32 @llvm.smax.i32(i32 %ov$d, i32 %v$p)
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  %r = add i32 %v1, %i1
  ret i32 %r
}

; CHECK-LABEL: @own_pair_stays(
; CHECK-NOT: %takes
; CHECK: ballot
; CHECK-NEXT: cttz
; CHECK: readlane.i32(
define i32 @own_pair_stays(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %y, 1023
#for d in 1 2 4 8 16 32
  %ov$d = down(i32 %v$p, $d)
  %oi$d = down(i32 %i$p, $d)
  %takes$d = icmp sgt i32 %ov$d, %v$p
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %i32, i32 0
  ret i32 %r
}

; Of tied lanes, an even one wins over an odd one, and so on upwards.
; CHECK-LABEL: @far_lanes_first(
; CHECK-NOT: %takes
; CHECK: ballot
; CHECK-NEXT: and i64 %{{.*}}, 6148914691236517205
; CHECK: cttz
define i32 @far_lanes_first(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = down(i32 %v$p, $d)
  %oi$d = down(i32 %i$p, $d)
  %takes$d = icmp sgt i32 %ov$d, %v$p
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %i1, i32 0
  ret i32 %r
}

; CHECK-LABEL: @floats(
; CHECK-NOT: %takes
; CHECK: call nnan float @llvm.maxnum
; CHECK: ballot
define i32 @floats(i32 %x, i32 %y) {
#lane
  %few = and i32 %x, 1065353219
  %v0 = bitcast i32 %few to float
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(float %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = fcmp ogt float %ov$d, %v$p
  %ties$d = fcmp oeq float %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, float %ov$d, float %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @no_nan_by_flags(
; CHECK-NOT: %takes
; CHECK: ballot
define i32 @no_nan_by_flags(i32 %x, i32 %y) {
#lane
  %v0 = bitcast i32 %x to float
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(float %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = fcmp nnan ogt float %ov$d, %v$p
  %ties$d = fcmp nnan oeq float %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, float %ov$d, float %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @may_be_nan(
; CHECK: %takes2 =
define i32 @may_be_nan(i32 %x, i32 %y) {
#lane
  %v0 = bitcast i32 %x to float
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(float %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = fcmp ogt float %ov$d, %v$p
  %ties$d = fcmp oeq float %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, float %ov$d, float %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @no_nan_but_signed_zeros(
; CHECK: %takes2 =
define i32 @no_nan_but_signed_zeros(i32 %x, i32 %y) {
#lane
  %v0 = bitcast i32 %x to float
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(float %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = fcmp nnan ogt float %ov$d, %v$p
  %ties$d = fcmp nnan oeq float %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, float %ov$d, float %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  %bits = bitcast float %v1 to i32
  %r = add i32 %bits, %i1
  ret i32 %r
}

; CHECK-LABEL: @each_lane_prefers_its_own(
; CHECK: %takes2 =
define i32 @each_lane_prefers_its_own(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %takes$d = icmp sgt i32 %ov$d, %v$p
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @index_from_elsewhere(
; CHECK: %takes2 =
define i32 @index_from_elsewhere(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, 1)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @value_goes_the_other_way(
; CHECK: %takes2 =
define i32 @value_goes_the_other_way(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = call i32 @llvm.smin.i32(i32 %ov$d, i32 %v$p)
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @step_missing(
; CHECK: %takes4 =
define i32 @step_missing(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; CHECK-LABEL: @lanes_may_be_inactive(
; CHECK: %takes2 =
define i32 @lanes_may_be_inactive(i32 %x, i32 %y) "wavefold-assume"="no-full-waves,active-sources" {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}
