; RUN: %fold -mcpu=gfx1100 --assume=active-sources %s | %name-dpp | FileCheck %s
; Mirrors would cost the same, but lane 0 would read lanes 7 and 15, which a partial wave may lack
; while it has lanes 4 and 8.

target triple = "amdgcn--"

; CHECK-LABEL: @first_lane(
; CHECK: update.dpp{{.*}}, quad_perm:[1,1,3,3],
; CHECK: update.dpp{{.*}}, quad_perm:[2,1,2,3],
; CHECK: update.dpp{{.*}}, row_shl:4,
; CHECK: update.dpp{{.*}}, row_shl:8,
; CHECK: permlanex16{{.*}}, i32 0, i32 0,
define i32 @first_lane(i32 %sum32) noinline {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %sum32)
  %sum16 = add i32 %sum32, %moved16
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %sum16)
  %sum8 = add i32 %sum16, %moved8
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %sum8)
  %sum4 = add i32 %sum8, %moved4
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %sum4)
  %sum2 = add i32 %sum4, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sum2)
  %sum1 = add i32 %sum2, %moved1
  %is_first = icmp eq i32 %lane, 0
  %r = select i1 %is_first, i32 %sum1, i32 0
  ret i32 %r
}
