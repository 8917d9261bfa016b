; RUN: %fold -mcpu=gfx1030 --assume=active-sources %s | FileCheck %s --check-prefixes=CHECK,GFX10
; RUN: %fold -mcpu=gfx1201 --assume=active-sources %s | FileCheck %s --check-prefixes=CHECK,GFX12

target triple = "amdgcn--"

; CHECK-LABEL: @uniform(
; GFX10: readlane.i32(i32 %v, i32 %n)
; GFX12: readlane.i32(i32 %v, i32 %n)
define i32 @uniform(i32 %v, i32 inreg %n) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %group = and i32 %lane, -32
  %index = add i32 %group, %n
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @uniform_exact(
; GFX10: ballot.i32(i1 true)
; GFX10: [[READ:%.*]] = call i32 @llvm.amdgcn.readlane
; GFX10-NEXT: select i1 {{.*}}, i32 [[READ]], i32 0
; GFX12: call i32 @llvm.amdgcn.ds.bpermute
define i32 @uniform_exact(i32 %v, i32 inreg %n) "wavefold-assume"="no-active-sources" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %group = and i32 %lane, -32
  %index = add i32 %group, %n
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @uniform_in_row(
; GFX10: permlane16.i32(i32 poison, i32 %v, {{.*}}, i1 false, i1 true)
; GFX12: permlane16.var(i32 poison, i32 %{{.*}}, i32 %n, i1 false, i1 true)
define i32 @uniform_in_row(i32 %v, i32 inreg %n) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %column = and i32 %n, 15
  %group = and i32 %lane, -16
  %index = add i32 %group, %column
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @uniform_xor(
; GFX10: permlane16.i32
; GFX12: permlane16.var
define i32 @uniform_xor(i32 %v, i32 inreg %n) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %distance = and i32 %n, 7
  %index = xor i32 %lane, %distance
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @any_in_row(
; GFX10: call i32 @llvm.amdgcn.ds.bpermute
; GFX12: permlane16.var
define i32 @any_in_row(i32 %v, i32 %n) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %column = and i32 %n, 15
  %group = and i32 %lane, -16
  %index = add i32 %group, %column
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @any_in_other_row(
; GFX10: call i32 @llvm.amdgcn.ds.bpermute
; GFX12: permlanex16.var
define i32 @any_in_other_row(i32 %v, i32 %n) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %column = and i32 %n, 15
  %other = xor i32 %lane, 16
  %index = xor i32 %other, %column
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: @may_leave_row(
; GFX10: call i32 @llvm.amdgcn.ds.bpermute
; GFX12: call i32 @llvm.amdgcn.ds.bpermute
define i32 @may_leave_row(i32 %v, i32 inreg %n) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %column = and i32 %n, 15
  %index = add i32 %lane, %column
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}
