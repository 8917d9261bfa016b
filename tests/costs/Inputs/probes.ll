; A function for each row of src/target/costs.def. The row is the number of its instructions whose
; name matches "count:", minus "less:", divided by "per:". "wave:" asks for a wave size, and "on:"
; measures a column on another processor or, with "-", not at all.

target triple = "amdgcn-amd-amdpal"

; count: v_
; per: 4
define amdgpu_cs float @operation(i32 %a, i32 %b) {
  %product = mul i32 %a, %b
  %bits = xor i32 %product, %a
  %least = call i32 @llvm.umin.i32(i32 %bits, i32 %b)
  %f = bitcast i32 %least to float
  %r = fadd float %f, 1.0
  ret float %r
}

; count: v_
define amdgpu_cs float @masked_join(i32 %a, i32 %b) {
  %masked = and i32 %a, 48
  %r = or i32 %masked, %b
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @joins_of_two(i32 %a, i32 %b, i32 %c) {
  %both = or i32 %a, %b
  %r = or i32 %both, %c
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @mask_and_set(i32 %a) {
  %masked = and i32 %a, 983055
  %r = or i32 %masked, 1677747200
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @product_24(i32 %a) {
  %r = call i32 @llvm.amdgcn.mul.u24.i32(i32 %a, i32 2113665)
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @multiply_add(i32 %a, i32 %b, i32 %c) {
  %product = call i32 @llvm.amdgcn.mul.i24.i32(i32 %a, i32 %b)
  %r = add i32 %product, %c
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @byte_permute(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.perm(i32 %a, i32 %b, i32 %c)
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_
; less: 1
define amdgpu_cs float @byte_operand(i32 %a) {
  %shifted = lshr i32 %a, 8
  %byte = trunc i32 %shifted to i8
  %wide = sext i8 %byte to i32
  %r = sitofp i32 %wide to float
  ret float %r
}

; count: flat_|global_|s_wait(cnt|_loadcnt)
define amdgpu_cs float @byte_load(ptr addrspace(4) %p) {
  %byte = load i8, ptr addrspace(4) %p
  %r = zext i8 %byte to i32
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @packed_sum(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sad.u8(i32 %a, i32 %b, i32 %c)
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_cvt
define amdgpu_cs half @half_of_word(i32 %a) {
  %r = sitofp i32 %a to half
  ret half %r
}

; count: v_
define amdgpu_cs <2 x float> @wide_sum(i64 %a, i64 %b) {
  %r = add i64 %a, %b
  %f = bitcast i64 %r to <2 x float>
  ret <2 x float> %f
}

; count: v_
define amdgpu_cs <2 x float> @wide_logic(i64 %a, i64 %b) {
  %r = xor i64 %a, %b
  %f = bitcast i64 %r to <2 x float>
  ret <2 x float> %f
}

; count: v_
define amdgpu_cs <2 x float> @wide_minimum(i64 %a, i64 %b) {
  %r = call i64 @llvm.umin.i64(i64 %a, i64 %b)
  %f = bitcast i64 %r to <2 x float>
  ret <2 x float> %f
}

; count: v_(?!mov)
define amdgpu_cs <2 x float> @wide_product(i64 %a, i64 %b) {
  %r = mul i64 %a, %b
  %f = bitcast i64 %r to <2 x float>
  ret <2 x float> %f
}

; count: v_
; wave: 64
define amdgpu_cs float @select(i64 inreg %mask, float %a, float %b) {
  %c = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 %mask)
  %r = select i1 %c, float %a, float %b
  ret float %r
}

; count: v_mov
; wave: 64
define amdgpu_cs float @scalar_in_select(i64 inreg %mask, float inreg %a, float %b) {
  %c = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 %mask)
  %r = select i1 %c, float %a, float %b
  ret float %r
}

; count: v_mov
define amdgpu_cs <2 x float> @copy(float %a) {
  %guarded = call float asm "", "=v,0"(float %a)
  %first = insertelement <2 x float> poison, float %a, i32 0
  %both = insertelement <2 x float> %first, float %guarded, i32 1
  ret <2 x float> %both
}

; All but the minimum itself.
; count: v_
; less: 1
define float @quieting(float %a) {
  %r = call float @llvm.minnum.f32(float %a, float 2.0)
  ret float %r
}

; count: v_|s_cmp|s_cselect
; wave: 64
define amdgpu_cs float @nan_guard(float %a) {
  %is_nan = fcmp uno float %a, %a
  %nans = call i64 @llvm.amdgcn.ballot.i64(i1 %is_nan)
  %has_number = icmp ne i64 %nans, -1
  %number = select i1 %is_nan, float 0x7FF0000000000000, float %a
  %reduced = call float asm "", "=v,0"(float %number)
  %r = select i1 %has_number, float %reduced, float %a
  ret float %r
}

; count: v_
define amdgpu_cs float @conversion(half %a) {
  %r = fpext half %a to float
  ret float %r
}

; count: v_
define amdgpu_cs <2 x half> @pack_halves(half %a, half %b) {
  %low = insertelement <2 x half> poison, half %a, i32 0
  %both = insertelement <2 x half> %low, half %b, i32 1
  ret <2 x half> %both
}

; count: v_and
; on: gfx942=gfx90a
define amdgpu_cs void @third_half(<8 x i32> inreg %image, i32 %x, <2 x i32> %words) {
  %four = bitcast <2 x i32> %words to <4 x half>
  %three = shufflevector <4 x half> %four, <4 x half> poison, <3 x i32> <i32 0, i32 1, i32 2>
  call void @llvm.amdgcn.image.store.1d.v3f16.i32(<3 x half> %three, i32 7, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret void
}

; count: v_
define amdgpu_cs float @repeated_address(<8 x i32> inreg %image, i32 %x) {
  %r = call float @llvm.amdgcn.image.load.2d.f32.i32(i32 1, i32 %x, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret float %r
}

; count: s_load|s_clause
; less: 1
define amdgpu_kernel void @argument_gap(ptr addrspace(1) %out, i32 %unused, i32 %x) {
  store i32 %x, ptr addrspace(1) %out
  ret void
}

; The first mask takes two words, and the second one.
; count: s_mov
; per: 3
; wave: 64
define amdgpu_cs float @mask_word(float %a, float %b, float %c) {
  %wide = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 u0x0F0F0F0F33333333)
  %narrow = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 u0x55555555)
  %first = select i1 %wide, float %a, float %b
  %r = select i1 %narrow, float %first, float %c
  ret float %r
}

; Only the first move has two literals.
; count: s_mov
define amdgpu_cs float @second_literal(float %a) {
  %two = call float @llvm.amdgcn.permlane16.f32(float poison, float %a, i32 u0x12345670, i32 u0x89ABCDEF, i1 false, i1 true)
  %equal = call float @llvm.amdgcn.permlane16.f32(float poison, float %two, i32 u0x11111111, i32 u0x11111111, i1 false, i1 true)
  %inline = call float @llvm.amdgcn.permlane16.f32(float poison, float %equal, i32 64, i32 u0x22222222, i1 false, i1 true)
  %r = call float @llvm.amdgcn.permlane16.f32(float poison, float %inline, i32 u0x33333333, i32 -16, i1 false, i1 true)
  ret float %r
}

; count: v_
define amdgpu_cs float @dpp(float %a) {
  %r = call float @llvm.amdgcn.update.dpp.f32(float poison, float %a, i32 177, i32 15, i32 15, i1 true)
  ret float %r
}

; count: v_
define amdgpu_cs float @dpp8(i32 %a) {
  %r = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %a, i32 1)
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @permlane16(float %a) {
  %r = call float @llvm.amdgcn.permlanex16.f32(float poison, float %a, i32 0, i32 0, i1 false, i1 true)
  ret float %r
}

; count: v_
; wave: 64
define amdgpu_cs float @permlane64(float %a) {
  %r = call float @llvm.amdgcn.permlane64.f32(float %a)
  ret float %r
}

; count: v_(?!add)
; on: gfx942=gfx950 gfx1201=gfx1250
define amdgpu_cs float @swap(i32 %a) {
  %pair = call {i32, i32} @llvm.amdgcn.permlane16.swap(i32 %a, i32 %a, i1 false, i1 false)
  %lower = extractvalue {i32, i32} %pair, 0
  %upper = extractvalue {i32, i32} %pair, 1
  %r = add i32 %lower, %upper
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_
define amdgpu_cs i32 @readlane(i32 %a) {
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %a, i32 3)
  ret i32 %r
}

; count: s_(?!delay|nop|wait)
; wave: 64
define amdgpu_cs i32 @lane_test(i32 inreg %a) {
  %active = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %bit = and i64 %active, 8
  %is_active = icmp ne i64 %bit, 0
  %r = select i1 %is_active, i32 %a, i32 0
  ret i32 %r
}

; count: ds_|v_
; per: 2
define amdgpu_cs float @lds_shuffle(i32 %a, i32 %address) {
  %swizzled = call i32 @llvm.amdgcn.ds.swizzle(i32 %a, i32 1055)
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %swizzled)
  %f = bitcast i32 %r to float
  ret float %f
}

; All but the address's shift and one ds_bpermute. llc 22 crashes on this for gfx10.
; count: v_(?!lshl)|s_(?!delay|wait)|ds_
; less: 1
; wave: 64
; on: gfx1030=-
define amdgpu_cs float @both_halves(i32 %a, i32 %lane) {
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %a, i32 %lane)
  %f = bitcast i32 %r to float
  ret float %f
}

; A swizzle waits for LDS just as ds_bpermute does.
; count: s_waitcnt|s_wait_dscnt
; per: 2
define amdgpu_cs float @lds_wait(i32 %a, i32 %address) {
  %swizzled = call i32 @llvm.amdgcn.ds.swizzle(i32 %a, i32 1055)
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %swizzled)
  %f = bitcast i32 %r to float
  ret float %f
}

; count: s_nop
define amdgpu_cs float @dpp_wait(float %a) {
  %sum = fadd float %a, 1.0
  %r = call float @llvm.amdgcn.update.dpp.f32(float poison, float %sum, i32 177, i32 15, i32 15, i1 true)
  ret float %r
}

; count: s_nop|s_delay
; on: gfx942=gfx950 gfx1201=gfx1250
define amdgpu_cs float @swap_wait(i32 %a) {
  %pair = call {i32, i32} @llvm.amdgcn.permlane16.swap(i32 %a, i32 %a, i1 false, i1 false)
  %lower = extractvalue {i32, i32} %pair, 0
  %f = bitcast i32 %lower to float
  ret float %f
}

; count: s_nop
define amdgpu_cs float @guard_wait(float %a) {
  %guarded = call float asm "", "=v,0"(float %a)
  %r = fadd float %guarded, 1.0
  ret float %r
}

; On gfx12 only if the vector unit has read that register before, as in most real code.
; count: s_nop|s_wait_alu
define float @scalar_wait(float %a) {
  %read = call float @llvm.amdgcn.readlane.f32(float %a, i32 3)
  %r = fmul float %read, %a
  ret float %r
}

; count: s_delay
; per: 4
define amdgpu_cs float @delay_slot(float %a) {
  %1 = fmul float %a, %a
  %2 = fmul float %1, %1
  %3 = fmul float %2, %2
  %4 = fmul float %3, %3
  %r = fmul float %4, %4
  ret float %r
}

; count: v_
define amdgpu_cs float @byte_sum(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %r = add <4 x i8> %a, %b
  %f = bitcast <4 x i8> %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @byte_minimum(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %r = call <4 x i8> @llvm.umin.v4i8(<4 x i8> %a, <4 x i8> %b)
  %f = bitcast <4 x i8> %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @byte_saturation(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %r = call <4 x i8> @llvm.ssub.sat.v4i8(<4 x i8> %a, <4 x i8> %b)
  %f = bitcast <4 x i8> %r to float
  ret float %f
}

; count: v_
define amdgpu_cs float @byte_comparison(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %c = icmp ne <4 x i8> %a, %b
  %r = sext <4 x i1> %c to <4 x i8>
  %f = bitcast <4 x i8> %r to float
  ret float %f
}

; count: v_
; less: 4
define amdgpu_cs float @byte_packing(i32 %x0, i32 %x1, i32 %x2, i32 %x3) {
  %t0 = trunc i32 %x0 to i8
  %s0 = mul i8 %t0, %t0
  %v0 = insertelement <4 x i8> poison, i8 %s0, i32 0
  %t1 = trunc i32 %x1 to i8
  %s1 = mul i8 %t1, %t1
  %v1 = insertelement <4 x i8> %v0, i8 %s1, i32 1
  %t2 = trunc i32 %x2 to i8
  %s2 = mul i8 %t2, %t2
  %v2 = insertelement <4 x i8> %v1, i8 %s2, i32 2
  %t3 = trunc i32 %x3 to i8
  %s3 = mul i8 %t3, %t3
  %v3 = insertelement <4 x i8> %v2, i8 %s3, i32 3
  %f = bitcast <4 x i8> %v3 to float
  ret float %f
}

; count: s_(?!delay|wait)
define amdgpu_cs i32 @scalar_byte_sum(i32 inreg %x, i32 inreg %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %r = add <4 x i8> %a, %b
  %f = bitcast <4 x i8> %r to i32
  ret i32 %f
}

; count: s_(?!delay|wait)
; less: 4
define amdgpu_cs i32 @scalar_byte_packing(i32 inreg %x0, i32 inreg %x1, i32 inreg %x2, i32 inreg %x3) {
  %t0 = trunc i32 %x0 to i8
  %s0 = mul i8 %t0, %t0
  %v0 = insertelement <4 x i8> poison, i8 %s0, i32 0
  %t1 = trunc i32 %x1 to i8
  %s1 = mul i8 %t1, %t1
  %v1 = insertelement <4 x i8> %v0, i8 %s1, i32 1
  %t2 = trunc i32 %x2 to i8
  %s2 = mul i8 %t2, %t2
  %v2 = insertelement <4 x i8> %v1, i8 %s2, i32 2
  %t3 = trunc i32 %x3 to i8
  %s3 = mul i8 %t3, %t3
  %v3 = insertelement <4 x i8> %v2, i8 %s3, i32 3
  %f = bitcast <4 x i8> %v3 to i32
  ret i32 %f
}

; count: s_mov
define amdgpu_cs float @long_literal(i32 %a, i32 %b) {
  %r = call i32 @llvm.amdgcn.perm(i32 %a, i32 %b, i32 u0x07030501)
  %f = bitcast i32 %r to float
  ret float %f
}

; count: v_lshl(rev_b|_b)64
define amdgpu_cs <2 x float> @index_shift(ptr addrspace(1) %base, i64 %index) {
  %p = getelementptr float, ptr addrspace(1) %base, i64 %index
  %bits = ptrtoint ptr addrspace(1) %p to i64
  %f = bitcast i64 %bits to <2 x float>
  ret <2 x float> %f
}

; count: v_(?!mov|dual_mov)
define amdgpu_cs <2 x float> @wide_multiply_add(i64 %sum, i32 %a, i32 %b) {
  %left = zext i32 %a to i64
  %right = zext i32 %b to i64
  %product = mul i64 %left, %right
  %r = add i64 %product, %sum
  %f = bitcast i64 %r to <2 x float>
  ret <2 x float> %f
}

; count: s_add
define amdgpu_cs i64 @scalar_wide_sum(i64 inreg %a, i64 inreg %b) {
  %r = add i64 %a, %b
  ret i64 %r
}

; count: s_(add|mul)
; on: gfx803=-
define amdgpu_cs i64 @scalar_wide_product(i64 inreg %a, i64 inreg %b) {
  %r = mul i64 %a, %b
  ret i64 %r
}

; count: s_(and_saveexec|or_b|mov_b)
define amdgpu_cs void @divergent_branch(ptr addrspace(1) %p, i32 %x) {
  %c = icmp eq i32 %x, 0
  br i1 %c, label %then, label %join
then:
  store volatile i32 1, ptr addrspace(1) %p
  br label %join
join:
  store volatile i32 2, ptr addrspace(1) %p
  ret void
}

; count: v_readfirstlane|v_cmp|s_and|s_xor|s_cbranch
define amdgpu_cs float @descriptor_loop(<4 x i32> %buffer, i32 %offset) {
  %r = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  ret float %r
}
