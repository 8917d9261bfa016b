; RUN: %fold -mcpu=gfx1201 -mattr=+wavefrontsize64 --only=lane.guard %s | FileCheck %s
; RUN: wavefold -mcpu=gfx1201 --backend-llvm=19 %s | FileCheck %s --check-prefix=PINNED
; RUN: wavefold -mcpu=gfx1201 --backend-llvm=21git %s | FileCheck %s --check-prefix=PINNED
; RUN: wavefold -mcpu=gfx1201 --backend-llvm=21 %s | FileCheck %s --check-prefix=MENDED
; RUN: wavefold -mcpu=gfx1201 --backend-llvm=unknown %s | FileCheck %s --check-prefixes=PINNED,UNKNOWN
; RUN: wavefold -mcpu=gfx1201 --backend-llvm=99 %s | FileCheck %s --check-prefixes=PINNED,UNKNOWN
; RUN: not wavefold --backend-llvm=22.1 %s 2>&1 | FileCheck %s --check-prefix=ERROR
; Moves that the back end would sink, hoist or merge stay in their blocks.

; ERROR: '22.1' is not an LLVM version

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @sinks(
; CHECK-NEXT: [[MOVED:%.*]] = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x,
; CHECK-NEXT: %s = call i32 asm "", "=v,0"(i32 [[MOVED]]) [[CONVERGENT:#[0-9]+]]
define amdgpu_cs void @sinks(ptr addrspace(1) %p, i32 %x, i1 %c) {
  %s = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  br i1 %c, label %store, label %end
store:
  store i32 %s, ptr addrspace(1) %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @hoisted(
; CHECK: [[SOURCE:%.*]] = call i32 asm "", "=v,0"(i32 %x)
; CHECK-NEXT: [[MOVED:%.*]] = call i32 @llvm.amdgcn.permlane16.var(i32 poison, i32 [[SOURCE]],
; CHECK-NEXT: asm "", "=v,0"(i32 [[MOVED]])
define amdgpu_cs void @hoisted(ptr addrspace(1) %p, i32 %x, i32 %count) {
entry:
  %last = and i32 %count, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = call i32 @llvm.amdgcn.permlane16.var(i32 poison, i32 %x, i32 %count, i1 false, i1 true)
  store volatile i32 %s, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %last
  br i1 %again, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @merged(
; CHECK-COUNT-4: asm "", "=v,0"
; CHECK-NOT: asm
define amdgpu_cs void @merged(ptr addrspace(1) %p, i32 %x, i1 %c) {
  %s = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  store volatile i32 %s, ptr addrspace(1) %p
  br i1 %c, label %again, label %end
again:
  %t = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  store volatile i32 %t, ptr addrspace(1) %p
  br label %end
end:
  ret void
}

; The source cannot leave the block, so it needs no guard even if the function is inlined.
; CHECK-LABEL: @source_stays(
; CHECK: permlane64.i32(i32 %sum)
; CHECK-NEXT: asm "", "=v,0"
define i32 @source_stays(i32 %x) {
  %s = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 16415)
  %sum = add i32 %s, %x
  %t = call i32 @llvm.amdgcn.permlane64.i32(i32 %sum)
  ret i32 %t
}

; CHECK-LABEL: @pinned_by_its_author(
; CHECK: asm sideeffect
; CHECK-NEXT: store
define amdgpu_cs void @pinned_by_its_author(ptr addrspace(1) %p, i32 %x) {
  %s = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  %t = call i32 asm sideeffect "", "=v,0"(i32 %s)
  store i32 %t, ptr addrspace(1) %p
  ret void
}

; Assembly that is neither convergent nor volatile sinks along with the move.
; CHECK-LABEL: @loosely_guarded(
; CHECK-COUNT-2: asm "", "=v,0"
define amdgpu_cs void @loosely_guarded(ptr addrspace(1) %p, i32 %x) {
  %s = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  %t = call i32 asm "", "=v,0"(i32 %s)
  store i32 %t, ptr addrspace(1) %p
  ret void
}

; GlobalISel fails on assembly that takes a bfloat.
; CHECK-LABEL: @odd_type(
; CHECK: zext i16
; CHECK-NEXT: call i32 asm "", "=v,0"
; CHECK: %s = bitcast i16
define amdgpu_cs void @odd_type(ptr addrspace(1) %p, bfloat %x) {
  %s = call bfloat @llvm.amdgcn.permlane64.bf16(bfloat %x)
  store bfloat %s, ptr addrspace(1) %p
  ret void
}

; PINNED-LABEL: @by_version(
; PINNED-NEXT: permlanex16
; PINNED-NEXT: asm
; MENDED-LABEL: @by_version(
; MENDED-NOT: asm
; UNKNOWN: update.dpp
; UNKNOWN-NEXT: asm
define amdgpu_cs void @by_version(ptr addrspace(1) %p, i32 %x) {
  %s = call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %x, i32 1, i32 2, i1 false, i1 true)
  %t = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %s, i32 177, i32 15, i32 15, i1 true)
  %sum = add i32 %s, %t
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; CHECK: attributes [[CONVERGENT]] = { convergent nounwind willreturn memory(none) }
