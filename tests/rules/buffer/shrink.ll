; RUN: %fold -mcpu=gfx1030 --disable=buffer.merge %s | FileCheck %s --check-prefixes=CHECK,BIT3,VEC3
; RUN: %fold -mcpu=gfx1200 --disable=buffer.merge --no-16bit-vec3 %s | FileCheck %s --check-prefixes=CHECK,BIT6,NOVEC3
; RUN: %fold -mcpu=gfx600 --disable=buffer.merge --no-llc %s | FileCheck %s --check-prefixes=CHECK,BIT3,VEC3
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @every_form(
; CHECK-COUNT-13: = call <2 x float> @llvm.amdgcn.{{.*}}, i32 %so,
define amdgpu_ps <2 x float> @every_form(<4 x i32> inreg %buf, ptr addrspace(8) inreg %rsrc, i32 inreg %so, i32 %y) {
  %v0 = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %so, i32 0, i32 0)
  %v1 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 %so, i32 0, i32 0)
  %v2 = call <4 x float> @llvm.amdgcn.struct.buffer.load(<4 x i32> %buf, i32 %y, i32 %so, i32 0, i32 0)
  %v3 = call <4 x float> @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 %y, i32 %so, i32 0, i32 0)
  %v4 = call <4 x float> @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buf, i32 %so, i32 0, i32 0)
  %v5 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.format(ptr addrspace(8) %rsrc, i32 %so, i32 0, i32 0)
  %v6 = call <4 x float> @llvm.amdgcn.struct.buffer.load.format(<4 x i32> %buf, i32 %y, i32 %so, i32 0, i32 0)
  %v7 = call <4 x float> @llvm.amdgcn.struct.ptr.buffer.load.format(ptr addrspace(8) %rsrc, i32 %y, i32 %so, i32 0, i32 0)
  %v8 = call <4 x float> @llvm.amdgcn.raw.tbuffer.load(<4 x i32> %buf, i32 %so, i32 0, i32 63, i32 0)
  %v9 = call <4 x float> @llvm.amdgcn.raw.ptr.tbuffer.load(ptr addrspace(8) %rsrc, i32 %so, i32 0, i32 63, i32 0)
  %v10 = call <4 x float> @llvm.amdgcn.struct.tbuffer.load(<4 x i32> %buf, i32 %y, i32 %so, i32 0, i32 63, i32 0)
  %v11 = call <4 x float> @llvm.amdgcn.struct.ptr.tbuffer.load(ptr addrspace(8) %rsrc, i32 %y, i32 %so, i32 0, i32 63, i32 0)
  %v12 = call <4 x float> @llvm.amdgcn.s.buffer.load(<4 x i32> %buf, i32 %so, i32 0)
  %s1 = fadd <4 x float> %v0, %v1
  %s2 = fadd <4 x float> %s1, %v2
  %s3 = fadd <4 x float> %s2, %v3
  %s4 = fadd <4 x float> %s3, %v4
  %s5 = fadd <4 x float> %s4, %v5
  %s6 = fadd <4 x float> %s5, %v6
  %s7 = fadd <4 x float> %s6, %v7
  %s8 = fadd <4 x float> %s7, %v8
  %s9 = fadd <4 x float> %s8, %v9
  %s10 = fadd <4 x float> %s9, %v10
  %s11 = fadd <4 x float> %s10, %v11
  %s12 = fadd <4 x float> %s11, %v12
  %r = shufflevector <4 x float> %s12, <4 x float> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x float> %r
}

; CHECK-LABEL: @holes_stay(
; CHECK-NEXT: call <3 x float>
define amdgpu_ps <2 x float> @holes_stay(<4 x i32> inreg %buf, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %x, i32 0, i32 0)
  %r = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 0, i32 2>
  ret <2 x float> %r
}

; CHECK-LABEL: @unused(
; CHECK-NEXT: ret void
define amdgpu_ps void @unused(<4 x i32> inreg %buf, i32 %x) {
  %at = shl i32 %x, 4
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %at, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @volatile(
; CHECK-NEXT: call <4 x float>
define amdgpu_ps void @volatile(<4 x i32> inreg %buf, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %x, i32 0, i32 -2147483648)
  ret void
}

; CHECK-LABEL: @front(
; CHECK-NEXT: [[AT:%.*]] = add i32 %x, 4
; CHECK-NEXT: call <2 x float> {{.*}}, i32 %y, i32 [[AT]], i32 0,
define amdgpu_ps <2 x float> @front(<4 x i32> inreg %buf, i32 %x, i32 %y) {
  %v = call <4 x float> @llvm.amdgcn.struct.buffer.load(<4 x i32> %buf, i32 %y, i32 %x, i32 0, i32 0)
  %r = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 2, i32 1>
  ret <2 x float> %r
}

; CHECK-LABEL: @front_of_a_format_load(
; CHECK-NEXT: call <3 x float> {{.*}}, i32 %x,
define amdgpu_ps float @front_of_a_format_load(<4 x i32> inreg %buf, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buf, i32 %x, i32 0, i32 0)
  %r = extractelement <4 x float> %v, i32 2
  ret float %r
}

; CHECK-LABEL: @swizzled_before_gfx12(
; BIT3-NEXT: call <2 x float> {{.*}}, i32 16,
; BIT6-NEXT: call float {{.*}}, i32 20,
define amdgpu_ps float @swizzled_before_gfx12(<4 x i32> inreg %buf) {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 8)
  %r = extractelement <4 x float> %v, i32 1
  ret float %r
}

; CHECK-LABEL: @swizzled_from_gfx12(
; BIT3-NEXT: call float {{.*}}, i32 20,
; BIT6-NEXT: call <2 x float> {{.*}}, i32 16,
define amdgpu_ps float @swizzled_from_gfx12(<4 x i32> inreg %buf) {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 64)
  %r = extractelement <4 x float> %v, i32 1
  ret float %r
}

; CHECK-LABEL: @one_half_moves_by_two_bytes(
; CHECK-NEXT: call half {{.*}}, i32 22,
define amdgpu_ps void @one_half_moves_by_two_bytes(<4 x i32> inreg %buf, ptr addrspace(1) %out) {
  %v = call <4 x half> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 0)
  %r = extractelement <4 x half> %v, i32 3
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @a_dword_does_not(
; CHECK-NEXT: call <4 x half> {{.*}}, i32 16,
define amdgpu_ps void @a_dword_does_not(<4 x i32> inreg %buf, ptr addrspace(1) %out) {
  %v = call <4 x half> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 0)
  %r = shufflevector <4 x half> %v, <4 x half> poison, <2 x i32> <i32 1, i32 2>
  store volatile <2 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @stays_inside_the_old_load(
; CHECK-NEXT: call <4 x half> {{.*}}, i32 24,
define amdgpu_ps void @stays_inside_the_old_load(<4 x i32> inreg %buf, ptr addrspace(1) %out) {
  %v = call <8 x half> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 0)
  %r = shufflevector <8 x half> %v, <8 x half> poison, <2 x i32> <i32 5, i32 7>
  store volatile <2 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @three_halves_of_a_format_load(
; VEC3-NEXT: call <3 x half>
; NOVEC3-NEXT: call <4 x half>
define amdgpu_ps void @three_halves_of_a_format_load(<4 x i32> inreg %buf, i32 %x, ptr addrspace(1) %out) {
  %v = call <4 x half> @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buf, i32 %x, i32 0, i32 0)
  %r = extractelement <4 x half> %v, i32 2
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @pointers(
; CHECK-NEXT: call ptr addrspace(1) {{.*}}, i32 24,
define amdgpu_ps void @pointers(<4 x i32> inreg %buf, ptr addrspace(1) %out) {
  %v = call <2 x ptr addrspace(1)> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 0)
  %r = extractelement <2 x ptr addrspace(1)> %v, i32 1
  store volatile ptr addrspace(1) %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @scalar_rounds_up(
; CHECK-NEXT: call <8 x float> {{.*}}, i32 32,
define amdgpu_ps <2 x float> @scalar_rounds_up(<4 x i32> inreg %buf) {
  %v = call <16 x float> @llvm.amdgcn.s.buffer.load(<4 x i32> %buf, i32 0, i32 0)
  %r = shufflevector <16 x float> %v, <16 x float> poison, <2 x i32> <i32 10, i32 15>
  ret <2 x float> %r
}

; CHECK-LABEL: @scalar_four_to_three(
; CHECK-NEXT: call <4 x float> {{.*}}, i32 16,
define amdgpu_ps <2 x float> @scalar_four_to_three(<4 x i32> inreg %buf) {
  %v = call <4 x float> @llvm.amdgcn.s.buffer.load(<4 x i32> %buf, i32 16, i32 0)
  %r = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 1, i32 3>
  ret <2 x float> %r
}
