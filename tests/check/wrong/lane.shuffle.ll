; RUN: %differs -mcpu=gfx1030 --strict -mtriple=amdgcn-- %s
; DIFFERS @wrong_lane: a wrong value in the result
; DIFFERS @keeps_old: a wrong value in the result
; DIFFERS @through_inactive_lane: a wrong value in the result

;--- before.ll
define i32 @wrong_lane(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

define i32 @keeps_old(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

define i32 @through_inactive_lane(i32 %v) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = xor i32 %lane, 4
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

;--- after.ll
define i32 @wrong_lane(i32 %v) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, i32 78, i32 15, i32 15, i1 true)
  ret i32 %r
}

define i32 @keeps_old(i32 %v) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %v, i32 %v, i32 177, i32 15, i32 15, i1 false)
  ret i32 %r
}

define i32 @through_inactive_lane(i32 %v) {
  %relay = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v, i32 321, i32 15, i32 15, i1 true)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %relay, i32 27, i32 15, i32 15, i1 true)
  ret i32 %r
}
