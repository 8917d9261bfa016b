; RUN: %expand %s > %t.ll
; RUN: %fold -mcpu=gfx900 --assume=full-waves %t.ll | FileCheck %s
; Steps that are guarded by a count of valid items.

target triple = "amdgcn--"

; CHECK-LABEL: @sum(
; CHECK: icmp ult i32 %lane, %n
; CHECK-NOT: %valid
; CHECK: ret
define i32 @sum(i32 %x, i32 inreg %n) {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = down(i32 $last, $d)
  %place$d = add i32 %lane, $d
  %valid$d = icmp ult i32 %place$d, %n
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %valid$d, i32 %t$d, i32 $last
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %s32, i32 zeroinitializer
  ret i32 %r
}

; CHECK-LABEL: @swapped_and_signed(
; CHECK: icmp slt i32 %lane, %n
; CHECK-NOT: %valid
; CHECK: ret
define i32 @swapped_and_signed(i32 %x, i32 inreg %n) {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = down(i32 $last, $d)
  %place$d = add i32 %lane, $d
  %valid$d = icmp sgt i32 %n, %place$d
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %valid$d, i32 %t$d, i32 $last
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %s32, i32 zeroinitializer
  ret i32 %r
}

; With one valid item, lane 0 keeps its own bits.
; CHECK-LABEL: @floats(
; CHECK: float %x, float -0.0
; CHECK: select i1 %{{.*}}, float %{{.*}}, float %x
define float @floats(float %x, i32 inreg %n) {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = down(float $last, $d)
  %place$d = add i32 %lane, $d
  %valid$d = icmp ult i32 %place$d, %n
  %t$d = fadd float $last, %m$d
  %s$d = select i1 %valid$d, float %t$d, float $last
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, float %s32, float zeroinitializer
  ret float %r
}

; CHECK-LABEL: @flushing(
; CHECK: %valid32 = icmp
define float @flushing(float %x, i32 inreg %n) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = down(float $last, $d)
  %place$d = add i32 %lane, $d
  %valid$d = icmp ult i32 %place$d, %n
  %t$d = fadd float $last, %m$d
  %s$d = select i1 %valid$d, float %t$d, float $last
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, float %s32, float zeroinitializer
  ret float %r
}

; CHECK-LABEL: @count_of_each_lane(
; CHECK: %valid32 = icmp
define i32 @count_of_each_lane(i32 %x, i32 %n) {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = down(i32 $last, $d)
  %place$d = add i32 %lane, $d
  %valid$d = icmp ult i32 %place$d, %n
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %valid$d, i32 %t$d, i32 $last
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %s32, i32 zeroinitializer
  ret i32 %r
}

; CHECK-LABEL: @tests_another_lane(
; CHECK: %valid32 = icmp
define i32 @tests_another_lane(i32 %x, i32 inreg %n) {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = down(i32 $last, $d)
  %place$d = add i32 %lane, 1
  %valid$d = icmp ult i32 %place$d, %n
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %valid$d, i32 %t$d, i32 $last
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %s32, i32 zeroinitializer
  ret i32 %r
}

; CHECK-LABEL: @upper_lanes_are_valid(
; CHECK: %valid32 = icmp
define i32 @upper_lanes_are_valid(i32 %x, i32 inreg %n) {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = down(i32 $last, $d)
  %place$d = add i32 %lane, $d
  %valid$d = icmp ugt i32 %place$d, %n
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %valid$d, i32 %t$d, i32 $last
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %s32, i32 zeroinitializer
  ret i32 %r
}

; CHECK-LABEL: @two_lanes_used(
; CHECK: %valid32 = icmp
define i32 @two_lanes_used(i32 %x, i32 inreg %n) {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = down(i32 $last, $d)
  %place$d = add i32 %lane, $d
  %valid$d = icmp ult i32 %place$d, %n
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %valid$d, i32 %t$d, i32 $last
#end
  %leads = icmp ult i32 %lane, 2
  %r = select i1 %leads, i32 %s32, i32 zeroinitializer
  ret i32 %r
}

; CHECK-LABEL: @invalid_lanes_may_be_inactive(
; CHECK: %valid32 = icmp
define i32 @invalid_lanes_may_be_inactive(i32 %x, i32 inreg %n) "wavefold-assume"="no-full-waves,active-sources" {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = down(i32 $last, $d)
  %place$d = add i32 %lane, $d
  %valid$d = icmp ult i32 %place$d, %n
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %valid$d, i32 %t$d, i32 $last
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %s32, i32 zeroinitializer
  ret i32 %r
}
