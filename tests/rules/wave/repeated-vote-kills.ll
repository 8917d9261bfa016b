; A vote after a kill has fewer lanes.
; RUN: %fold -mcpu=gfx1100 --only=wave.repeated-vote %s | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK: add i32 %a, %b
define amdgpu_gs float @f(i32 %x, i32 %y) {
  %c = icmp sgt i32 %x, 0
  %stays = icmp sgt i32 %y, 0
  %a = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  call void @llvm.amdgcn.kill(i1 %stays)
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %r = add i32 %a, %b
  %f = bitcast i32 %r to float
  ret float %f
}
