; RUN: %fold -mcpu=gfx1100 --assume=d16-pack %s | FileCheck %s --check-prefixes=CHECK,ROUND,PACK
; RUN: %fold -mcpu=gfx803 %s | FileCheck %s --check-prefixes=CHECK,ROUND,NOPACK
; RUN: %fold -mcpu=gfx1100 --strict --assume=image-formats %s | FileCheck %s --check-prefixes=CHECK,NOROUND,NOPACK,EXACT
; RUN: %fold -mcpu=gfx700 --assume=d16-pack --no-llc %s | FileCheck %s --check-prefixes=CHECK,NOROUND,NOPACK
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @element_by_element(
; ROUND-NEXT: %v = call <2 x half> {{.*}}(i32 5,
; ROUND-NOT: fptrunc
; NOROUND-NEXT: call <2 x float>
define amdgpu_ps void @element_by_element(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %i = bitcast <4 x float> %v to <4 x i32>
  %p = extractelement <4 x i32> %i, i32 0
  %pf = bitcast i32 %p to float
  %q = extractelement <4 x float> %v, i32 2
  %ph = fptrunc float %pf to half
  %qh = fptrunc float %q to half
  %r = fsub half %ph, %qh
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @one_float_user(
; CHECK-NEXT: call float
define amdgpu_ps float @one_float_user(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %r = fptrunc float %v to half
  store volatile half %r, ptr addrspace(1) %out
  ret float %v
}

; CHECK-LABEL: @to_bfloat(
; CHECK-NEXT: call float
define amdgpu_ps void @to_bfloat(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %r = fptrunc float %v to bfloat
  store volatile bfloat %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @format_buffer(
; ROUND-NEXT: call <4 x half> @llvm.amdgcn.struct.buffer.load.format
; NOROUND-NEXT: call <4 x float>
define amdgpu_ps void @format_buffer(<4 x i32> inreg %buf, i32 %x, i32 %y, ptr addrspace(1) %out) {
  %v = call <4 x float> @llvm.amdgcn.struct.buffer.load.format(<4 x i32> %buf, i32 %y, i32 %x, i32 0, i32 0)
  %r = fptrunc <4 x float> %v to <4 x half>
  store volatile <4 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @plain_buffer(
; CHECK-NEXT: call float
define amdgpu_ps void @plain_buffer(<4 x i32> inreg %buf, i32 %x, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %x, i32 0, i32 0)
  %r = fptrunc float %v to half
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @through_operations(
; ROUND-NEXT: %v = call half
; ROUND-NEXT: %neg = fneg half %v
; ROUND-NEXT: %m = call nnan half @llvm.minnum.f16(half %neg, half 0xH2E66)
; ROUND-NEXT: %sel = select i1 %c, half %m, half %h
; ROUND-NEXT: store volatile half %sel
define amdgpu_ps void @through_operations(<8 x i32> inreg %img, i32 %x, half %h, i1 %c, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %neg = fneg float %v
  %m = call nnan ninf float @llvm.minnum.f32(float %neg, float 0x3FB99999A0000000)
  %e = fpext half %h to float
  %sel = select i1 %c, float %m, float %e
  %r = fptrunc float %sel to half
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @through_arithmetic(
; CHECK-NEXT: call float
define amdgpu_ps void @through_arithmetic(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %m = fmul float %v, 3.0
  %r = fptrunc float %m to half
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @joined_by_a_float(
; CHECK-NEXT: call float
define amdgpu_ps void @joined_by_a_float(<8 x i32> inreg %img, i32 %x, float %u, i1 %c, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %sel = select i1 %c, float %v, float %u
  %r = fptrunc float %sel to half
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @also_a_coordinate(
; CHECK-NEXT: call float
define amdgpu_ps void @also_a_coordinate(<8 x i32> inreg %img, <4 x i32> inreg %smp, i32 %x, i1 %c, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %again = call float @llvm.amdgcn.image.sample.lz.1d(i32 1, float %v, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  %sel = select i1 %c, float %v, float %again
  %r = fptrunc float %sel to half
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @maximum_in_a_loop(
; ROUND: phi half [ 0xHFC00, %entry ]
; ROUND: call half @llvm.amdgcn.image
; ROUND-NOT: float
; ROUND: ret void
define amdgpu_ps void @maximum_in_a_loop(<8 x i32> inreg %img, i32 %x, i32 %n, ptr addrspace(1) %out) {
entry:
  %trips = and i32 %n, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ 0xFFF0000000000000, %entry ], [ %m, %loop ]
  %v = call float @llvm.amdgcn.image.load.2d(i32 1, i32 %x, i32 %i, <8 x i32> %img, i32 0, i32 0)
  %m = call float @llvm.maxnum.f32(float %best, float %v)
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %trips
  br i1 %more, label %loop, label %done
done:
  %r = fptrunc float %m to half
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @packed(
; PACK-NEXT: call <2 x half>
; PACK-NEXT: store volatile <2 x half> %v
; NOPACK: cvt.pkrtz
define amdgpu_ps void @packed(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <2 x float> @llvm.amdgcn.image.load.1d(i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <2 x float> %v, i32 0
  %q = extractelement <2 x float> %v, i32 1
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %p, float %q)
  store volatile <2 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @packed_with_a_truncated_constant(
; PACK: <half poison, half 0xH7BFF>
; NOPACK: cvt.pkrtz
define amdgpu_ps void @packed_with_a_truncated_constant(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %v, float 1.0e6)
  store volatile <2 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @packed_with_a_float(
; CHECK: cvt.pkrtz
define amdgpu_ps void @packed_with_a_float(<8 x i32> inreg %img, i32 %x, float %u, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %v, float %u)
  store volatile <2 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @packed_through_phis(
; PACK: phi <2 x half> [ %v, %then ], [ <half 0xH0000, half 0xH3C00>, %entry ]
; PACK-NEXT: store
; NOPACK: cvt.pkrtz
define amdgpu_ps void @packed_through_phis(<8 x i32> inreg %img, i32 %x, i1 %c, ptr addrspace(1) %out) {
entry:
  br i1 %c, label %then, label %done
then:
  %v = call <2 x float> @llvm.amdgcn.image.load.1d(i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <2 x float> %v, i32 0
  %q = extractelement <2 x float> %v, i32 1
  br label %done
done:
  %low = phi float [ %p, %then ], [ 0.0, %entry ]
  %high = phi float [ %q, %then ], [ 1.0, %entry ]
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %low, float %high)
  store volatile <2 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @constant_both_rounded_and_truncated(
; CHECK-NEXT: call float
define amdgpu_ps void @constant_both_rounded_and_truncated(<8 x i32> inreg %img, i32 %x, i1 %c, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %sel = select i1 %c, float %v, float 1.0e6
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %sel, float 0.0)
  %rounded = fptrunc float %sel to half
  store volatile <2 x half> %r, ptr addrspace(1) %out
  store volatile half %rounded, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @exact_for_the_format(
; EXACT-NEXT: %bytes = call half
; EXACT-NEXT: %floats = call float
; EXACT-NEXT: %shorts = call float
define amdgpu_ps void @exact_for_the_format(<8 x i32> inreg %img, <8 x i32> inreg %img2, i32 %x, i32 %y, ptr addrspace(1) %out) {
  %bytes = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"rgba8unorm"}
  %floats = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img2, i32 0, i32 0), !wavefold.format !{!"r32float"}
  %shorts = call float @llvm.amdgcn.image.load.2d(i32 1, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"r16unorm"}
  %p = fptrunc float %bytes to half
  %q = fptrunc float %floats to half
  %r = fptrunc float %shorts to half
  store volatile half %p, ptr addrspace(1) %out
  store volatile half %q, ptr addrspace(1) %out
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @truncation_exact_for_the_format(
; EXACT-NEXT: %floats = call half
; EXACT-NEXT: %bytes = call float
define amdgpu_ps void @truncation_exact_for_the_format(<8 x i32> inreg %img, <8 x i32> inreg %img2, i32 %x, ptr addrspace(1) %out) {
  %floats = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"r32float"}
  %bytes = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img2, i32 0, i32 0), !wavefold.format !{!"r8unorm"}
  %p = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %floats, float 0.0)
  %q = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %bytes, float 0.0)
  store volatile <2 x half> %p, ptr addrspace(1) %out
  store volatile <2 x half> %q, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @integer_format(
; EXACT-NEXT: call float
define amdgpu_ps void @integer_format(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0), !wavefold.format !{!"r8uint"}
  %r = fptrunc float %v to half
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @packed_across_registers(
; CHECK: cvt.pkrtz
define amdgpu_ps void @packed_across_registers(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %v = call <2 x float> @llvm.amdgcn.image.load.1d(i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %p = extractelement <2 x float> %v, i32 0
  %q = extractelement <2 x float> %v, i32 1
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %q, float %p)
  store <2 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @declared_as_integers(
; CHECK-NEXT: call i32
define amdgpu_ps half @declared_as_integers(<8 x i32> inreg %img, i32 %x) {
  %v = call i32 @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %bits = bitcast i32 %v to float
  %r = fptrunc float %bits to half
  ret half %r
}

; CHECK-LABEL: @divergent_arms_that_only_export(
; CHECK: cvt.pkrtz
define amdgpu_ps void @divergent_arms_that_only_export(<8 x i32> inreg %img, i32 %x, i32 %y) {
entry:
  %c = icmp ult i32 %x, %y
  br i1 %c, label %then, label %else
then:
  %p = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  br label %done
else:
  %q = call float @llvm.amdgcn.image.load.1d(i32 2, i32 %y, <8 x i32> %img, i32 0, i32 0)
  br label %done
done:
  %v = phi float [ %p, %then ], [ %q, %else ]
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %v, float 0.0)
  %bits = bitcast <2 x half> %r to float
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %bits, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}

; Two reads take more instructions to pack than cvt.pkrtz does, behind phis too.
; CHECK-LABEL: @separate_reads_in_a_branch(
; CHECK: cvt.pkrtz
define amdgpu_ps <2 x half> @separate_reads_in_a_branch(<8 x i32> inreg %img, i32 %x, i32 %y) "wavefold-assume"="d16-pack" {
entry:
  %c = icmp eq i32 %x, %y
  br i1 %c, label %join, label %read
read:
  %a = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %y, <8 x i32> %img, i32 0, i32 0)
  br label %join
join:
  %low = phi float [ 0.0, %entry ], [ %a, %read ]
  %high = phi float [ 0.0, %entry ], [ %b, %read ]
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %low, float %high)
  ret <2 x half> %r
}
