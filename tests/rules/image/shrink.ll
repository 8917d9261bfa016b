; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,VEC3
; RUN: %fold -mcpu=gfx1030 --no-16bit-vec3 %s | FileCheck %s --check-prefixes=CHECK,NOVEC3
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @all_users_count(
; CHECK-NEXT: %v = call <2 x float> {{.*}}(i32 10,
; CHECK-NEXT: %p = extractelement <2 x float> %v, i32 0
; CHECK-NEXT: %q = extractelement <2 x float> %v, i32 1
define amdgpu_ps float @all_users_count(<8 x i32> inreg %img, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <4 x float> %v, i32 1
  %q = extractelement <4 x float> %v, i32 3
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @sparse_dmask(
; CHECK-NEXT: call float {{.*}}(i32 8,
define amdgpu_ps float @sparse_dmask(<8 x i32> inreg %img, i32 %x) {
  %v = call <3 x float> @llvm.amdgcn.image.load.1d(i32 13, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <3 x float> %v, i32 2
  ret float %p
}

; CHECK-LABEL: @past_the_dmask(
; CHECK-NEXT: ret float poison
define amdgpu_ps float @past_the_dmask(<8 x i32> inreg %img, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <4 x float> %v, i32 2
  ret float %p
}

; CHECK-LABEL: @type_narrower_than_dmask(
; CHECK-NEXT: call <2 x float> {{.*}}(i32 3,
define amdgpu_ps <2 x float> @type_narrower_than_dmask(<8 x i32> inreg %img, i32 %x) {
  %v = call <2 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret <2 x float> %v
}

; CHECK-LABEL: @dmask_zero(
; CHECK-NEXT: call <4 x float> {{.*}}(i32 0,
define amdgpu_ps float @dmask_zero(<8 x i32> inreg %img, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 0, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <4 x float> %v, i32 0
  ret float %p
}

; CHECK-LABEL: @volatile(
; CHECK-NEXT: call <4 x float> {{.*}}(i32 15,
define amdgpu_ps float @volatile(<8 x i32> inreg %img, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 -2147483648)
  %p = extractelement <4 x float> %v, i32 0
  ret float %p
}

; CHECK-LABEL: @variable_index(
; CHECK: call <4 x float> {{.*}}(i32 15,
define amdgpu_ps float @variable_index(<8 x i32> inreg %img, i32 %x, i32 %n) {
  %i = and i32 %n, 3
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <4 x float> %v, i32 %i
  ret float %p
}

; CHECK-LABEL: @unused_chain(
; CHECK-NEXT: ret void
define amdgpu_ps void @unused_chain(<8 x i32> inreg %img, i32 %x) {
  %v = call <4 x i32> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <4 x i32> %v, i32 0
  %q = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %p, <8 x i32> %img, i32 0, i32 0)
  %r = fneg <4 x float> %q
  ret void
}

; CHECK-LABEL: @through_bytes(
; CHECK-NEXT: call float {{.*}}(i32 4,
define amdgpu_ps void @through_bytes(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %bytes = bitcast <4 x float> %v to <16 x i8>
  %i = bitcast <16 x i8> %bytes to <4 x i32>
  %p = extractelement <4 x i32> %i, i32 2
  store volatile i32 %p, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @through_wider_elements(
; CHECK-NEXT: call <2 x float> {{.*}}(i32 12,
define amdgpu_ps void @through_wider_elements(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %wide = bitcast <4 x float> %v to <2 x i64>
  %i = bitcast <2 x i64> %wide to <4 x i32>
  %p = extractelement <4 x i32> %i, i32 2
  store volatile i32 %p, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @through_operations(
; CHECK-NEXT: call <2 x float> {{.*}}(i32 6,
define amdgpu_ps <3 x float> @through_operations(<8 x i32> inreg %img, i32 %x, i1 %c, <4 x float> %fv) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %m = call <4 x float> @llvm.maxnum.v4f32(<4 x float> %v, <4 x float> %fv)
  %sel = select i1 %c, <4 x float> %m, <4 x float> %fv
  %o = insertelement <4 x float> %sel, float 1.0, i32 0
  %r = shufflevector <4 x float> %o, <4 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>
  ret <3 x float> %r
}

; CHECK-LABEL: @through_readfirstlane(
; CHECK-NEXT: call i32 {{.*}}image.load{{.*}}(i32 2,
define amdgpu_ps void @through_readfirstlane(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <4 x i32> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %first = call <4 x i32> @llvm.amdgcn.readfirstlane(<4 x i32> %v)
  %p = extractelement <4 x i32> %first, i32 1
  store volatile i32 %p, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @through_stack_slots(
; CHECK: call float {{.*}}(i32 1,
; CHECK-NOT: %unread
; CHECK: ret float
define amdgpu_ps float @through_stack_slots(<8 x i32> inreg %img, i32 %x) {
  %read = alloca float, addrspace(5)
  %unread = alloca float, addrspace(5)
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <4 x float> %v, i32 0
  %q = extractelement <4 x float> %v, i32 1
  store float %p, ptr addrspace(5) %read
  store float %q, ptr addrspace(5) %unread
  %r = load float, ptr addrspace(5) %read
  %dead = load float, ptr addrspace(5) %unread
  ret float %r
}

; CHECK-LABEL: @slot_read_in_parts(
; CHECK: call <4 x float> {{.*}}(i32 15,
define amdgpu_ps float @slot_read_in_parts(<8 x i32> inreg %img, i32 %x) {
  %slot = alloca <4 x float>, addrspace(5)
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  store <4 x float> %v, ptr addrspace(5) %slot
  %at = getelementptr float, ptr addrspace(5) %slot, i32 2
  %r = load float, ptr addrspace(5) %at
  ret float %r
}

; A poison divisor would be undefined behaviour.
; CHECK-LABEL: @dead_division_goes(
; CHECK-NEXT: call i32 {{.*}}(i32 1,
; CHECK-NOT: udiv
; CHECK: ret void
define amdgpu_ps void @dead_division_goes(<8 x i32> inreg %img, i32 %x, i32 %n, ptr addrspace(1) %out) {
  %v = call <4 x i32> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <4 x i32> %v, i32 1
  %odd = or i32 %p, 1
  %q = udiv i32 %n, %odd
  %o = insertelement <4 x i32> %v, i32 %q, i32 1
  %r = extractelement <4 x i32> %o, i32 0
  store volatile i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @vector_divisor(
; CHECK-NEXT: call <4 x i32> {{.*}}(i32 15,
define amdgpu_ps void @vector_divisor(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <4 x i32> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %odd = or <4 x i32> %v, <i32 1, i32 1, i32 1, i32 1>
  %q = udiv <4 x i32> <i32 99, i32 99, i32 99, i32 99>, %odd
  %r = extractelement <4 x i32> %q, i32 0
  store volatile i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @noundef_user(
; CHECK-NEXT: call <4 x float> {{.*}}(i32 15,
define amdgpu_ps float @noundef_user(<8 x i32> inreg %img, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %m = call <4 x float> @llvm.fabs.v4f32(<4 x float> noundef %v)
  %r = extractelement <4 x float> %m, i32 0
  ret float %r
}

; CHECK-LABEL: @three_halves(
; VEC3-NEXT: call <3 x half> {{.*}}(i32 7,
; NOVEC3-NEXT: call <4 x half> {{.*}}(i32 15,
define amdgpu_ps void @three_halves(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <4 x half> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %r = shufflevector <4 x half> %v, <4 x half> poison, <3 x i32> <i32 0, i32 1, i32 2>
  store volatile <3 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @two_halves(
; CHECK-NEXT: call <2 x half> {{.*}}(i32 5,
define amdgpu_ps void @two_halves(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <4 x half> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %r = shufflevector <4 x half> %v, <4 x half> poison, <2 x i32> <i32 0, i32 2>
  store volatile <2 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @channel_that_a_loop_rotates_into_use(
; CHECK: call <2 x float> {{.*}}(i32 3,
define amdgpu_ps float @channel_that_a_loop_rotates_into_use(<8 x i32> inreg %img, i32 %x, i32 %n) {
entry:
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %trips = and i32 %n, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi <4 x float> [ %v, %entry ], [ %swapped, %loop ]
  %swapped = shufflevector <4 x float> %acc, <4 x float> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %trips
  br i1 %more, label %loop, label %done
done:
  %r = extractelement <4 x float> %acc, i32 0
  ret float %r
}

; CHECK-LABEL: @status_alone(
; CHECK-NEXT: call { float, i32 } {{.*}}(i32 2, {{.*}}, i32 1, i32 0)
define amdgpu_ps void @status_alone(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call { <4 x float>, i32 } @llvm.amdgcn.image.load.1d(i32 14, i32 %x, <8 x i32> %img, i32 1, i32 0)
  %status = extractvalue { <4 x float>, i32 } %v, 1
  store volatile i32 %status, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @status_unused(
; CHECK-NEXT: call <2 x float> {{.*}}(i32 9, {{.*}}, i32 0, i32 0)
define amdgpu_ps <2 x float> @status_unused(<8 x i32> inreg %img, i32 %x) {
  %v = call { <4 x float>, i32 } @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 1, i32 0)
  %data = extractvalue { <4 x float>, i32 } %v, 0
  %status = extractvalue { <4 x float>, i32 } %v, 1
  %r = shufflevector <4 x float> %data, <4 x float> poison, <2 x i32> <i32 0, i32 3>
  ret <2 x float> %r
}

; CHECK-LABEL: @status_and_data_used_whole(
; CHECK-NEXT: call { <4 x float>, i32 } {{.*}}(i32 15,
define amdgpu_ps void @status_and_data_used_whole(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call { <4 x float>, i32 } @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 1, i32 0)
  store volatile { <4 x float>, i32 } %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @times_undef(
; CHECK-NEXT: %sum = fadd <4 x float> {{.*}}0x7FF8000000000000{{.*}}, %fv
define amdgpu_ps <4 x float> @times_undef(<8 x i32> inreg %img, i32 %x, <4 x float> %fv) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %m = fmul <4 x float> %v, undef
  %sum = fadd <4 x float> %m, %fv
  ret <4 x float> %sum
}
