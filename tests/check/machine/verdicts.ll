; What --machine says of open results, of code that it cannot run, and of faults that both share.
; RUN: split-file %s %t
; DEFINE: %{check} = wavefold check --machine -mcpu=gfx1100

; The two programs leave different values wherever the IR allows any.
; RUN: %{check} --assume=reassoc,active-sources %t/open.ll %t/open.after.ll \
; RUN:     | FileCheck %s --check-prefix=OPEN --implicit-check-not=warning
; OPEN-COUNT-6: same ({{[0-9]+}} trials, and {{[0-9]+}} of the machine code

; RUN: not %{check} --run-unchanged %t/beyond.ll %t/beyond.ll | FileCheck %s --check-prefix=BEYOND
; BEYOND: @image: undecided: in the machine code of AFTER, {{.*}}image_load is not modelled, at image_load v
; BEYOND: @helper: undecided: no machine code: only kernels, with what they call, run as machine code
; BEYOND: @old: undecided: no machine code: the machine code of gfx803 is not modelled
; BEYOND: @other_processor: same
; RUN: not %{check} --run-unchanged %t/pointer.ll %t/pointer.ll | FileCheck %s --check-prefix=POINTER
; POINTER: @pointed_to: undecided: no machine code: only kernels

; The inputs subtract a DPP move already. Against its own IR, such machine code differs.
; RUN: sed 's/sub i32 %%x, %%s/sub nsw i32 %%x, %%s/' %root/tests/backend/Inputs/subtrahend.bad.ll \
; RUN:     > %t/flagged.ll
; RUN: wavefold check --machine %t/flagged.ll %root/tests/backend/Inputs/subtrahend.bad.ll \
; RUN:     | FileCheck %s --check-prefix=SHARED
; SHARED:      @f: same
; SHARED-NEXT: warning: the machine code of both departs from the IR, at v_subrev_u32_dpp
; RUN: not wavefold check --machine --run-unchanged %t/flagged.ll %t/flagged.ll \
; RUN:     | FileCheck %s --check-prefix=ALONE
; ALONE: @f: differs as machine code

; A wrong BEFORE is no reason to doubt an AFTER that keeps to the IR.
; RUN: wavefold check --machine %root/tests/backend/Inputs/subtrahend.bad.ll \
; RUN:     %root/tests/backend/Inputs/subtrahend.ll
; RUN: wavefold check --machine %root/tests/backend/Inputs/wide_shift.bad.ll \
; RUN:     %root/tests/backend/Inputs/wide_shift.ll

; The back end refuses one kernel of three.
; RUN: not %{check} %t/three.ll %t/three.after.ll | FileCheck %s --check-prefix=THREE
; THREE:      @first: same
; THREE:      @second: differs as machine code
; THREE-NEXT: the back end fails on AFTER only: llc{{.*}}
; THREE:      @third: same

;--- open.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @poison(ptr addrspace(1) %p, i32 %x, i32 %n) {
  %r = shl i32 %x, %n
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @undefined(ptr addrspace(1) %p, i16 %x) {
  %v = insertelement <2 x i16> undef, i16 %x, i32 0
  store <2 x i16> %v, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @inactive_source(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 1055)
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @payload(ptr addrspace(1) %p, float %a, float %b) {
  %r = fsub float %a, %b
  store float %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @order(ptr addrspace(1) %p, float %a, float %b, float %c) {
  %ab = fadd float %a, %b
  %r = fadd float %ab, %c
  store float %r, ptr addrspace(1) %p
  ret void
}

; Most offsets break the promised alignment, and only AFTER loads on the scalar unit.
define amdgpu_kernel void @alignment(ptr addrspace(1) %p, ptr addrspace(4) %table, i32 %offset) {
  %varying = call i32 asm "", "=v,0"(i32 %offset)
  %at = getelementptr i8, ptr addrspace(4) %table, i32 %varying
  %r = load i32, ptr addrspace(4) %at, align 4
  store i32 %r, ptr addrspace(1) %p
  ret void
}

;--- open.after.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @poison(ptr addrspace(1) %p, i32 %x, i32 %n) {
  %fits = icmp ult i32 %n, 32
  %shifted = shl i32 %x, %n
  %r = select i1 %fits, i32 %shifted, i32 77
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @undefined(ptr addrspace(1) %p, i16 %x) {
  %v = insertelement <2 x i16> <i16 5, i16 5>, i16 %x, i32 0
  store <2 x i16> %v, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @inactive_source(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 false)
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @payload(ptr addrspace(1) %p, float %a, float %b) {
  %difference = fsub float %a, %b
  %is_nan = fcmp uno float %difference, 0.0
  %r = select i1 %is_nan, float 0xFFF8123400000000, float %difference
  store float %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @order(ptr addrspace(1) %p, float %a, float %b, float %c) {
  %bc = fadd float %b, %c
  %r = fadd float %a, %bc
  store float %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @alignment(ptr addrspace(1) %p, ptr addrspace(4) %table, i32 %offset) {
  %at = getelementptr i8, ptr addrspace(4) %table, i32 %offset
  %r = load i32, ptr addrspace(4) %at, align 4
  store i32 %r, ptr addrspace(1) %p
  ret void
}

;--- beyond.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @image(ptr addrspace(1) %p, <8 x i32> %image) {
  %r = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 0, <8 x i32> %image, i32 0, i32 0)
  store float %r, ptr addrspace(1) %p
  ret void
}

define i32 @helper(i32 %x) {
  ret i32 %x
}

define amdgpu_kernel void @old(ptr addrspace(1) %p) "target-cpu"="gfx803" {
  store i32 1, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @other_processor(ptr addrspace(1) %p) "target-cpu"="gfx942" {
  store i32 1, ptr addrspace(1) %p
  ret void
}

;--- pointer.ll
target triple = "amdgcn-amd-amdhsa"

@pointer = addrspace(1) global ptr @pointed_to

define internal void @pointed_to() {
  ret void
}

;--- three.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @first(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @second(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @third(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}

;--- three.after.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @first(ptr addrspace(1) %p) {
  %one = add i32 0, 1
  store i32 %one, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @second(ptr addrspace(1) %p) {
  %one = call i32 asm "", "={v999},0"(i32 1)
  store i32 %one, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @third(ptr addrspace(1) %p) {
  %one = call i32 asm "", "=v,0"(i32 1)
  store i32 %one, ptr addrspace(1) %p
  ret void
}
