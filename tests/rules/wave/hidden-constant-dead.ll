; No trial can reach a block that goes because it is dead, so the checker cannot decide.
; RUN: %fold --undecided -mcpu=gfx1100 %s | FileCheck %s
; RUN: %fold --undecided --no-llc -mcpu=gfx942 %s | FileCheck %s --check-prefix=WIDE
; RUN: wavefold -mcpu=gfx1100 --assume=full-waves --assert-assumptions %s | opt -passes=verify -S \
; RUN:   | FileCheck %s --check-prefix=ASSERTED

; A shuffle that never runs needs no check.
; ASSERTED-NOT: llvm.trap

; The active lanes of a wave of 64 may all lie outside a mask of 32 bits.
; WIDE-LABEL: @taken(
; WIDE: ballot

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @never_taken(
; CHECK-NOT: {{asm|ballot|br i1|store}}
; CHECK: ret void
define amdgpu_kernel void @never_taken(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 0)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %then, label %end
then:
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %tid, i32 1055)
  store i32 %moved, ptr addrspace(1) %slot
  br label %end
end:
  ret void
}

; CHECK-LABEL: @taken(
; CHECK-NOT: {{asm|ballot|br i1}}
; CHECK: store i32 1
; CHECK-NOT: store
; CHECK: ret void
define amdgpu_kernel void @taken(ptr addrspace(1) %out, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %hidden = call i32 asm sideeffect "", "=v,0"(i32 1)
  %set = icmp ne i32 %hidden, 0
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %set)
  %any = icmp ne i32 %mask, 0
  br i1 %any, label %then, label %else
then:
  store i32 1, ptr addrspace(1) %slot
  ret void
else:
  store i32 2, ptr addrspace(1) %slot
  ret void
}
