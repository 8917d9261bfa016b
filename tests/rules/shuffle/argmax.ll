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

; The winner's lane tells which zero it held.
; CHECK-LABEL: @signed_zeros(
; CHECK-NOT: %takes
; CHECK: ballot
; CHECK: %v1 = {{.*}}readlane
define i32 @signed_zeros(i32 %x, i32 %y) {
#lane
  %sign = and i32 %x, -2147483648
  %v0 = bitcast i32 %sign to float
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

; CHECK-LABEL: @signed_zeros_and_any_indices(
; CHECK: %takes2 =
define i32 @signed_zeros_and_any_indices(i32 %x, i32 %y) {
#lane
  %sign = and i32 %x, -2147483648
  %v0 = bitcast i32 %sign to float
  %i0 = and i32 %y, 1023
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

; In a tie the value stays, though the index may not.
; CHECK-LABEL: @signed_zeros_apart_from_index(
; CHECK: %takes2 =
define i32 @signed_zeros_apart_from_index(i32 %x, i32 %y) {
#lane
  %sign = and i32 %x, -2147483648
  %v0 = bitcast i32 %sign to float
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(float %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = fcmp nnan ogt float %ov$d, %v$p
  %ties$d = fcmp nnan oeq float %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  %takes$d = or i1 %better$d, %wins_tie$d
  %v$d = select i1 %better$d, float %ov$d, float %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  %bits = bitcast float %v1 to i32
  %r = add i32 %bits, %i1
  ret i32 %r
}

; CHECK-LABEL: @only_results_are_flushed(
; CHECK: %takes2 =
define i32 @only_results_are_flushed(i32 %x, i32 %y) "denormal-fp-math-f32"="preserve-sign,ieee" {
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

; The comparison's operand is cast only after the shuffles, where the maximum is built.
; CHECK-LABEL: @late_cast(
; CHECK-NOT: %takes
; CHECK: llvm.maxnum
; CHECK: ballot
define i32 @late_cast(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -1065353216
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %own$d = bitcast i32 %v$p to float
  %other$d = bitcast i32 %ov$d to float
  %better$d = fcmp nnan ogt float %other$d, %own$d
  %ties$d = fcmp nnan oeq float %other$d, %own$d
  %before$d = icmp slt i32 %oi$d, %i$p
  %takes$d = select i1 %ties$d, i1 %before$d, i1 %better$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  ret i32 %i1
}

; The rounds would stay for the third field.
; CHECK-LABEL: @third_field(
; CHECK-NOT: llvm.smax
; CHECK: ret i32
define i32 @third_field(i32 %x, i32 %q0) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 32 16 8 4 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %oq$d = xor(i32 %q$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %takes$d = select i1 %ties$d, i1 %before$d, i1 %better$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
  %q$d = select i1 %takes$d, i32 %oq$d, i32 %q$p
#end
  %r = add i32 %i1, %q1
  ret i32 %r
}

; As in rocPRIM: the first lanes of a row read nothing, and only the last lane's result counts.
; CHECK-LABEL: @row_shifts(
; CHECK-NOT: %takes
; CHECK: llvm.smax
; CHECK: ballot
define i32 @row_shifts(i32 %x) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %lane, 63
#for d in 177 78 276 280 322 323
  %ov$d = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v$p, i32 $d, i32 15, i32 15, i1 false)
  %oi$d = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %i$p, i32 $d, i32 15, i32 15, i1 false)
  %better$d = icmp sgt i32 %ov$d, %v$p
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %takes$d = select i1 %ties$d, i1 %before$d, i1 %better$d
  %v$d = select i1 %takes$d, i32 %ov$d, i32 %v$p
  %i$d = select i1 %takes$d, i32 %oi$d, i32 %i$p
#end
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %i323, i32 63)
  ret i32 %r
}

; CHECK-LABEL: @branches(
; CHECK-NOT: %better
; CHECK: llvm.smax
; CHECK: llvm.smin
; CHECK-COUNT-4: br i1 true
define i32 @branches(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %y, 1023
#for d in 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  br i1 %better$d, label %take$d, label %test$d
test$d:
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  br i1 %wins_tie$d, label %take$d, label %join$d
take$d:
  br label %join$d
join$d:
  %v$d = phi i32 [ %ov$d, %take$d ], [ %v$p, %test$d ]
  %i$d = phi i32 [ %oi$d, %take$d ], [ %i$p, %test$d ]
#end
  ret i32 %i1
}

; CHECK-LABEL: @branch_stores(
; CHECK-NOT: llvm.smax
; CHECK: br i1 %wins_tie1
define i32 @branch_stores(i32 %x, i32 %y, ptr addrspace(1) %out) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %y, 1023
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %lane
#for d in 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  br i1 %better$d, label %take$d, label %test$d
test$d:
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  br i1 %wins_tie$d, label %take$d, label %join$d
take$d:
  store i32 $d, ptr addrspace(1) %own
  br label %join$d
join$d:
  %v$d = phi i32 [ %ov$d, %take$d ], [ %v$p, %test$d ]
  %i$d = phi i32 [ %oi$d, %take$d ], [ %i$p, %test$d ]
#end
  ret i32 %i1
}

; CHECK-LABEL: @branch_counts(
; CHECK-NOT: llvm.smax
; CHECK: br i1 %wins_tie1
define i32 @branch_counts(i32 %x, i32 %y) {
#lane
  %v0 = and i32 %x, -2147483641
  %i0 = and i32 %y, 1023
  %n0 = and i32 %y, 4
#for d in 2 1
  %ov$d = xor(i32 %v$p, $d)
  %oi$d = xor(i32 %i$p, $d)
  %better$d = icmp sgt i32 %ov$d, %v$p
  br i1 %better$d, label %take$d, label %test$d
test$d:
  %ties$d = icmp eq i32 %ov$d, %v$p
  %before$d = icmp slt i32 %oi$d, %i$p
  %wins_tie$d = and i1 %ties$d, %before$d
  br i1 %wins_tie$d, label %take$d, label %join$d
take$d:
  br label %join$d
join$d:
  %n$d = phi i32 [ $d, %take$d ], [ %n$p, %test$d ]
  %v$d = phi i32 [ %ov$d, %take$d ], [ %v$p, %test$d ]
  %i$d = phi i32 [ %oi$d, %take$d ], [ %i$p, %test$d ]
#end
  %r = add i32 %i1, %n1
  ret i32 %r
}
