; RUN: %fold --no-llc %s | FileCheck %s

; CHECK-LABEL: @four(
; CHECK: %s0 = call
; CHECK-NEXT: %1 = or i32 %lo, %hi
; CHECK-NEXT: %mcs.mixed = icmp ne i32 %1, 0
; CHECK-NEXT: br i1 %mcs.mixed, label %mcs.load, label %mcs.join
; CHECK: mcs.load:
; CHECK-COUNT-3: ldmsptr
; CHECK-NEXT: br label %mcs.join
; CHECK: %s1 = phi float [ %2, %mcs.load ], [ %s0, %0 ]
; CHECK-NEXT: %s2 = phi
; CHECK-NEXT: %s3 = phi
define float @four(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s2 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 2, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s3 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 3, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  %a2 = fadd float %a1, %s2
  %a3 = fadd float %a2, %s3
  ret float %a3
}

; Address space 5 is scratch on AMD's GPUs only.
; CHECK-LABEL: @store_to_space_5(
; CHECK-NOT: br
; CHECK: ret
define float @store_to_space_5(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(5) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  store float %s0, ptr addrspace(5) %out
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  ret float %s1
}

; Shared local memory holds no texture.
; CHECK-LABEL: @store_to_shared_local(
; CHECK: br i1 %mcs.mixed
define float @store_to_shared_local(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(3) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  store float %s0, ptr addrspace(3) %out
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  ret float %s1
}

; CHECK-LABEL: @eight(
; CHECK: br i1 %mcs.mixed
; CHECK-COUNT-3: ldmsptr
; CHECK-NEXT: br label
; CHECK: br i1 %mcs.mixed
; CHECK-COUNT-3: ldmsptr
; CHECK-NEXT: br label
; CHECK: br i1 %mcs.mixed
; CHECK: ldmsptr{{.*}}(i32 7,
; CHECK-NEXT: br label
define float @eight(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s2 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 2, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s3 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 3, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s4 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 4, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s5 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 5, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s6 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 6, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s7 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 7, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  %a2 = fadd float %a1, %s2
  %a3 = fadd float %a2, %s3
  %a4 = fadd float %a3, %s4
  %a5 = fadd float %a4, %s5
  %a6 = fadd float %a5, %s6
  %a7 = fadd float %a6, %s7
  ret float %a7
}

; CHECK-LABEL: @sixteen_bits(
; CHECK: or i16 %w0, %w1
; CHECK-NEXT: or i16 %1, %w2
; CHECK-NEXT: or i16 %2, %w3
; CHECK: %s1 = phi <4 x half>
define <4 x half> @sixteen_bits(ptr addrspace(196608) %tex, i16 %x, i16 %y) {
  %mcs = call <4 x i16> @llvm.genx.GenISA.ldmcsptr.v4i16(i16 %x, i16 %y, i16 0, i16 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %w0 = extractelement <4 x i16> %mcs, i32 0
  %w1 = extractelement <4 x i16> %mcs, i32 1
  %w2 = extractelement <4 x i16> %mcs, i32 2
  %w3 = extractelement <4 x i16> %mcs, i32 3
  %s0 = call <4 x half> @llvm.genx.GenISA.ldmsptr16bit.v4f16(i16 0, i16 %w0, i16 %w1, i16 %w2, i16 %w3, i16 %x, i16 %y, i16 0, i16 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call <4 x half> @llvm.genx.GenISA.ldmsptr16bit.v4f16(i16 1, i16 %w0, i16 %w1, i16 %w2, i16 %w3, i16 %x, i16 %y, i16 0, i16 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %sum = fadd <4 x half> %s0, %s1
  ret <4 x half> %sum
}

; CHECK-LABEL: @numbered_texture(
; CHECK: mcs.load:
; CHECK-NEXT: ldmsptr{{.*}}(i32 1,
define float @numbered_texture(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32 %x, i32 %y, i32 0, i32 0, i32 65, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 65, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 65, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @unlisted_number(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @unlisted_number(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32 %x, i32 %y, i32 0, i32 0, i32 1, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 1, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 1, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @variable_number(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @variable_number(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32 %x, i32 %y, i32 0, i32 0, i32 %x, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 %x, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 %x, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @second_word(
; CHECK: mcs.load:
; CHECK-NEXT: ldmsptr{{.*}}(i32 1,
define float @second_word(ptr addrspace(196673) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196673(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196673) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196673(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196673) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196673(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196673) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @unlisted(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @unlisted(ptr addrspace(196609) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196609(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196609) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196609(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196609) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196609(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196609) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @past_the_mask(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @past_the_mask(ptr addrspace(196736) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196736(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196736) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196736(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196736) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196736(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196736) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @indirect(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @indirect(ptr addrspace(2293760) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p2293760(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(2293760) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p2293760(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(2293760) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p2293760(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(2293760) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @other_buffer_type(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @other_buffer_type(ptr addrspace(131072) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p131072(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(131072) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p131072(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(131072) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p131072(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(131072) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @own_words(
; CHECK-NOT: %again
; CHECK: mcs.load:
; CHECK-NEXT: (i32 1, i32 %lo, i32 %hi,
define float @own_words(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %again = extractelement <2 x i32> %mcs, i32 0
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %again, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @zero_word(
; CHECK: icmp ne i32 %lo, 0
define float @zero_word(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 0, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 0, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @computed_word(
; CHECK: freeze
; CHECK: mcs.load:
; CHECK-NEXT: ldmsptr{{.*}}(i32 1,
define float @computed_word(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %m = lshr i32 %hi, 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %m, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %m, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @constant_guard(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @constant_guard(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 1, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 1, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @first_has_any_sample(
; CHECK: mcs.load:
; CHECK-NEXT: ldmsptr{{.*}}(i32 1,
define float @first_has_any_sample(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %n = and i32 %y, 3
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 %n, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @variable_sample(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @variable_sample(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %n = and i32 %y, 3
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 %n, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @other_pixel(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @other_pixel(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %y, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @other_offset(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @other_offset(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 1, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @other_words(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @other_words(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %hi, i32 %lo, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @other_texture(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @other_texture(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 65, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @other_type(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @other_type(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s2 = call i32 @llvm.genx.GenISA.ldmsptr.i32.p196608(i32 2, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = bitcast i32 %s2 to float
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @first_has_flags(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @first_has_flags(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call nnan float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @write_between(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @write_between(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  store float 1.0, ptr addrspace(1) %out
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @after_a_write(
; CHECK: store
; CHECK-NEXT: %s1 = call
; CHECK: %s2 = phi float {{.*}} [ %s1,
define float @after_a_write(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  store float 1.0, ptr addrspace(1) %out
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s2 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 2, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  %a2 = fadd float %a1, %s2
  ret float %a2
}

; CHECK-LABEL: @stack_slots(
; CHECK: %b = alloca
; CHECK-NEXT: br i1 %mcs.mixed
define float @stack_slots(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %a = alloca float
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  store float %s0, ptr %a
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %b = alloca float
  store float %s1, ptr %b
  %s2 = load float, ptr %a
  %s3 = load float, ptr %b
  %a3 = fadd float %s2, %s3
  ret float %a3
}

; CHECK-LABEL: @dominated_block(
; CHECK: br i1 %c
; CHECK: then:
; CHECK-NEXT: br i1 %mcs.mixed
define float @dominated_block(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  br i1 %c, label %then, label %else
then:
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
else:
  ret float %s0
}

; CHECK-LABEL: @sibling_blocks(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @sibling_blocks(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  br i1 %c, label %then, label %else
then:
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  ret float %s0
else:
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  ret float %s1
}

; CHECK-LABEL: @write_on_one_path(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @write_on_one_path(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  br i1 %c, label %then, label %else
then:
  store float 1.0, ptr addrspace(1) %out
  br label %else
else:
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @write_on_another_path(
; CHECK: mcs.load:
; CHECK-NEXT: ldmsptr{{.*}}(i32 1,
define float @write_on_another_path(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  br i1 %c, label %then, label %else
then:
  store float 1.0, ptr addrspace(1) %out
  ret float %s0
else:
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @in_a_loop(
; CHECK: loop:
; CHECK-NEXT: %i = phi i32 [ 0, %entry ], [ %next, %mcs.join ]
; CHECK: mcs.load:
; CHECK-NEXT: ldmsptr{{.*}}(i32 1,
; CHECK: br i1 %more, label %loop
define float @in_a_loop(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
entry:
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %s0, %entry ], [ %sum, %loop ]
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %sum = fadd float %acc, %s1
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, 2
  br i1 %more, label %loop, label %done
done:
  ret float %sum
}

; CHECK-LABEL: @write_later_in_the_loop(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @write_later_in_the_loop(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
entry:
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %s0, %entry ], [ %sum, %loop ]
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  store float 1.0, ptr addrspace(1) %out
  %sum = fadd float %acc, %s1
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, 2
  br i1 %more, label %loop, label %done
done:
  ret float %sum
}

; CHECK-LABEL: @guarded_by_hand(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @guarded_by_hand(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %l = icmp eq i32 %lo, 0
  %h = icmp eq i32 %hi, 0
  %same = and i1 %l, %h
  br i1 %same, label %then, label %else
then:
  ret float %s0
else:
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @after_a_test_for_clear(
; CHECK: mcs.load:
; CHECK-NEXT: ldmsptr{{.*}}(i32 1,
define float @after_a_test_for_clear(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %clear = icmp eq i32 %lo, -1
  br i1 %clear, label %then, label %else
then:
  ret float %s0
else:
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)
declare <4 x i16> @llvm.genx.GenISA.ldmcsptr.v4i16(i16, i16, i16, i16, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)
declare <4 x half> @llvm.genx.GenISA.ldmsptr16bit.v4f16(i16, i16, i16, i16, i16, i16, i16, i16, i16, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32, i32, i32, i32, i32, i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.i32(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) nounwind memory(read)
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196673(i32, i32, i32, i32, ptr addrspace(196673), i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.p196673(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(196673), i32, i32, i32) nounwind memory(read)
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196609(i32, i32, i32, i32, ptr addrspace(196609), i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.p196609(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(196609), i32, i32, i32) nounwind memory(read)
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196736(i32, i32, i32, i32, ptr addrspace(196736), i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.p196736(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(196736), i32, i32, i32) nounwind memory(read)
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p2293760(i32, i32, i32, i32, ptr addrspace(2293760), i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.p2293760(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(2293760), i32, i32, i32) nounwind memory(read)
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p131072(i32, i32, i32, i32, ptr addrspace(131072), i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.p131072(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(131072), i32, i32, i32) nounwind memory(read)
declare i32 @llvm.genx.GenISA.ldmsptr.i32.p196608(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)

!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"m_ShaderResourceViewMcsMask", !2, !3}
!2 = !{!"m_ShaderResourceViewMcsMaskVec[0]", i64 1}
!3 = !{!"m_ShaderResourceViewMcsMaskVec[1]", i64 2}
