; RUN: %fold -mcpu=gfx942 --only=lane.guard %s | FileCheck %s --check-prefixes=CHECK,OLD,SCALARS-OK
; RUN: %fold -mcpu=gfx1100 --only=lane.guard %s | FileCheck %s --check-prefixes=CHECK,NEW,NO-SCALARS
; RUN: %fold -mcpu=gfx1201 --only=lane.guard %s | FileCheck %s --check-prefixes=CHECK,NEW,SCALARS-OK
; RUN: wavefold -mcpu=gfx1100 --only=lane.guard --remarks %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
; Which users a DPP move may fuse into. OLD is before gfx11, and NO-SCALARS a processor that takes no
; scalar operand beside DPP. A shader's arguments are vectors, unless they are inreg.

; REMARK: applied: lane.guard: update.dpp gets a guard, or the back end may fuse it into v_subrev, which moves the other operand (llvm/llvm-project#216835) (%s in @subtrahend)

target triple = "amdgcn-amd-amdpal"

@constant = external addrspace(4) constant i32

; CHECK-LABEL: @sum(
; CHECK-NOT: asm
define amdgpu_cs void @sum(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = add i32 %s, %x
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @minuend(
; CHECK-NOT: asm
define amdgpu_cs void @minuend(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = sub i32 %s, %x
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @subtrahend(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @subtrahend(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = sub i32 %x, %s
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @subtrahend_behind_sum(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @subtrahend_behind_sum(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = add i32 %s, %x
  %r = sub i32 %y, %t
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; It may become ~x - s.
; CHECK-LABEL: @complement_of_sum(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @complement_of_sum(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = add i32 %s, %x
  %r = xor i32 %t, -1
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @float_subtrahend(
; CHECK-NOT: asm
define amdgpu_cs void @float_subtrahend(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %a = bitcast i32 %s to float
  %b = bitcast i32 %x to float
  %r = fsub float %b, %a
  store float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @shift_amount(
; OLD: asm "", "=v,0"
; NEW-NOT: asm
define amdgpu_cs void @shift_amount(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = shl i32 %x, %s
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @shifted_by_vector(
; CHECK-NOT: asm
define amdgpu_cs void @shifted_by_vector(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = lshr i32 %s, %x
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @bit_field(
; SCALARS-OK-NOT: asm
; NO-SCALARS: asm "", "=v,0"
define amdgpu_cs void @bit_field(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = lshr i32 %s, 4
  %r = and i32 %t, 15
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; No product is listed: it may become a shift, a difference or a 64-bit multiply-add.
; CHECK-LABEL: @product(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @product(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = mul i32 %s, %x
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @to_float(
; CHECK-NOT: asm
define amdgpu_cs void @to_float(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = sitofp i32 %s to float
  store float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @to_double(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @to_double(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = sitofp i32 %s to double
  store double %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @sum_to_double(
; CHECK-NOT: asm
define amdgpu_cs void @sum_to_double(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = add i32 %s, %x
  %r = sitofp i32 %t to double
  store double %r, ptr addrspace(1) %p
  ret void
}

; LLVM may yet learn that %z is 0.
; CHECK-LABEL: @sum_that_may_go(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @sum_that_may_go(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %z = load i32, ptr addrspace(4) @constant
  %t = add i32 %s, %z
  %r = sitofp i32 %t to double
  store double %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @wide_sum(
; OLD-NOT: asm
; NEW: asm "", "=v,0"
define amdgpu_cs void @wide_sum(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = zext i32 %s to i64
  %w = load i64, ptr addrspace(1) %p
  %r = add i64 %t, %w
  store i64 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @scalar_in_short_form(
; CHECK-NOT: asm
define amdgpu_cs void @scalar_in_short_form(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %r = add i32 %s, %u
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @scalar_in_long_form(
; SCALARS-OK-NOT: asm
; NO-SCALARS: asm "", "=v,0"
define amdgpu_cs void @scalar_in_long_form(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = add i32 %s, %x
  %r = add i32 %t, %u
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @vectors_in_long_form(
; CHECK-NOT: asm
define amdgpu_cs void @vectors_in_long_form(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = add i32 %s, %x
  %r = add i32 %t, %y
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @scalar_from_above(
; SCALARS-OK-NOT: asm
; NO-SCALARS: asm "", "=v,0"
define amdgpu_cs void @scalar_from_above(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = add i32 %y, %u
  %r = add i32 %s, %t
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @scalar_source_in_short_form(
; CHECK-NOT: asm
define amdgpu_cs void @scalar_source_in_short_form(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %u, i32 177, i32 15, i32 15, i1 true)
  %r = and i32 %s, %x
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @scalar_source_in_long_form(
; OLD-NOT: asm
; NEW: asm "", "=v,0"
define amdgpu_cs void @scalar_source_in_long_form(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %u, i32 177, i32 15, i32 15, i1 true)
  %t = and i32 %s, %x
  %r = or i32 %t, %y
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @float_sum_scaled(
; CHECK-NOT: asm
define amdgpu_cs void @float_sum_scaled(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %a = bitcast i32 %s to float
  %b = bitcast i32 %x to float
  %t = fadd float %a, %b
  %r = fmul float %t, 3.0
  store float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @maximum_of_three(
; SCALARS-OK-NOT: asm
; NO-SCALARS: asm "", "=v,0"
define amdgpu_cs void @maximum_of_three(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %a = bitcast i32 %s to float
  %b = bitcast i32 %x to float
  %t = call nnan float @llvm.maxnum.f32(float %a, float %b)
  %r = call nnan float @llvm.maxnum.f32(float 3.0, float %t)
  store float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @comparison(
; CHECK-NOT: asm
define amdgpu_cs void @comparison(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %c = icmp slt i32 %s, %x
  %r = select i1 %c, i32 %s, i32 %y
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @comparison_with_constant(
; SCALARS-OK-NOT: asm
; NO-SCALARS: asm "", "=v,0"
define amdgpu_cs void @comparison_with_constant(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %c = icmp slt i32 %s, 5
  %r = select i1 %c, i32 %x, i32 %y
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @stored(
; CHECK-NOT: asm
define amdgpu_cs void @stored(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  store i32 %s, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @stored_and_added(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @stored_and_added(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = add i32 %s, %x
  %v = insertelement <2 x i32> poison, i32 %s, i32 0
  %r = insertelement <2 x i32> %v, i32 %t, i32 1
  store <2 x i32> %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @stored_and_read_back(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @stored_and_read_back(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  store i32 %s, ptr addrspace(1) %p
  %t = load i32, ptr addrspace(1) %p
  %r = sub i32 %x, %t
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @mirrored_twins(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @mirrored_twins(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %y, i32 177, i32 15, i32 15, i1 true)
  %a = add i32 %s, %y
  %r = add i32 %t, %x
  store volatile i32 %a, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @twins_with_other_controls(
; CHECK-NOT: asm
define amdgpu_cs void @twins_with_other_controls(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %y, i32 78, i32 15, i32 15, i1 true)
  %a = add i32 %s, %y
  %r = add i32 %t, %x
  store volatile i32 %a, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; The next move keeps the first sum in a register.
; CHECK-LABEL: @chain(
; CHECK-NOT: asm
define amdgpu_cs void @chain(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %u, i32 177, i32 15, i32 15, i1 true)
  %a = add i32 %s, %u
  %t = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %a, i32 78, i32 15, i32 15, i1 true)
  %r = add i32 %a, %t
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; InstCombine drops an old value that no lane keeps, so that use keeps nothing.
; CHECK-LABEL: @unused_old_value(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @unused_old_value(ptr addrspace(1) %p, i32 %x, i32 %y) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = call i32 @llvm.amdgcn.update.dpp.i32(i32 %s, i32 %y, i32 78, i32 15, i32 15, i1 true)
  %r = sub i32 %x, %s
  store volatile i32 %t, ptr addrspace(1) %p
  store volatile i32 %r, ptr addrspace(1) %p
  ret void
}

; The store may be joined with another, and take a pair of registers.
; CHECK-LABEL: @compared_and_stored(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @compared_and_stored(ptr addrspace(1) %p, i32 %x, i32 %y) {
  %m = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %s = freeze i32 %m
  %c = icmp slt i32 %s, %x
  %r = select i1 %c, i32 %x, i32 %y
  store volatile i32 %s, ptr addrspace(1) %p
  store volatile i32 %r, ptr addrspace(1) %p
  ret void
}

; Each comparison and select may become a maximum.
; CHECK-LABEL: @twin_maxima(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @twin_maxima(ptr addrspace(1) %p, i32 %x, i32 %y) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %y, i32 177, i32 15, i32 15, i1 true)
  %c = icmp sgt i32 %s, %y
  %a = select i1 %c, i32 %s, i32 %y
  %d = icmp sgt i32 %t, %x
  %b = select i1 %d, i32 %t, i32 %x
  %r = xor i32 %a, %b
  store volatile i32 %r, ptr addrspace(1) %p
  ret void
}

; Two extensions of one value are two values.
; CHECK-LABEL: @twin_extensions(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @twin_extensions(ptr addrspace(1) %p, i32 %x, i32 %y) {
  %h = trunc i32 %x to i16
  %a = zext i16 %h to i32
  %b = sext i16 %h to i32
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %a, i32 177, i32 15, i32 15, i1 true)
  %t = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %b, i32 177, i32 15, i32 15, i1 true)
  %c = add i32 %s, %b
  %d = add i32 %t, %a
  store volatile i32 %c, ptr addrspace(1) %p
  store volatile i32 %d, ptr addrspace(1) %p
  ret void
}

; The `or` leaves the low word as it is, so the move has two users, and one takes a pair.
; CHECK-LABEL: @packed_and_converted(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @packed_and_converted(ptr addrspace(1) %p, i32 %x, i64 %key) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %low = zext i32 %s to i64
  %high = shl i64 %key, 32
  %pair = or i64 %high, %low
  store volatile i64 %pair, ptr addrspace(1) %p
  %word = trunc i64 %pair to i32
  %r = uitofp i32 %word to float
  store volatile float %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @identity_as_old(
; CHECK: asm "", "=v,0"
define amdgpu_cs void @identity_as_old(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 14, i1 false)
  %r = sub i32 %x, %s
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @vector_as_old(
; CHECK-NOT: asm
define amdgpu_cs void @vector_as_old(ptr addrspace(1) %p, i32 %x, i32 %y, i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 %y, i32 %x, i32 273, i32 15, i32 14, i1 false)
  %r = sub i32 %x, %s
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; How RADV takes a derivative. Neither form can fuse, since `old` is no constant.
; CHECK-LABEL: @source_as_old(
; CHECK-NOT: asm
define amdgpu_ps float @source_as_old(i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 %u, i32 %u, i32 0, i32 15, i32 15, i1 false)
  %t = call i32 @llvm.amdgcn.update.dpp.i32(i32 %u, i32 %u, i32 85, i32 15, i32 15, i1 false)
  %difference = sub i32 %t, %s
  %r = bitcast i32 %difference to float
  ret float %r
}

; A caller may do anything with it.
; CHECK-LABEL: @returned(
; CHECK: asm "", "=v,0"
define i32 @returned(i32 %x) {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  ret i32 %s
}

; CHECK-LABEL: @returned_for_good(
; CHECK-NOT: asm
define i32 @returned_for_good(i32 %x) noinline {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  ret i32 %s
}
