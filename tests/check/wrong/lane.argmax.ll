; RUN: %expand %s > %t.ll
; RUN: %differs -mtriple=amdgcn-- -mcpu=gfx900 --assume=full-waves %t.ll
; DIFFERS @f: a wrong value in the result

;--- before.ll
; With the far lanes first, a tie does not go to the lowest lane.
define i32 @f(i32 %x, i32 %y) {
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

;--- after.ll
define i32 @f(i32 %x, i32 %y) {
#lane
  %v = and i32 %x, -2147483641
#for d in 32 16 8 4 2 1 from %v
  %m$d = xor(i32 $last, $d)
  %best$d = call i32 @llvm.smax.i32(i32 $last, i32 %m$d)
#end
  %wins = icmp eq i32 %v, %best1
  %winners = call i64 @llvm.amdgcn.ballot.i64(i1 %wins)
  %first = call i64 @llvm.cttz.i64(i64 %winners, i1 true)
  %i1 = trunc i64 %first to i32
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %i1, i32 0
  ret i32 %r
}
