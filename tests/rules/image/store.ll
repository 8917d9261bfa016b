; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,ZERO,NOCOPY,VEC3,D16
; RUN: %fold -mcpu=gfx1200 --no-16bit-vec3 %s | FileCheck %s --check-prefixes=CHECK,NOZERO,COPY,NOVEC3,D16
; RUN: %fold -mcpu=gfx803 --strict %s | FileCheck %s --check-prefixes=CHECK,ZERO,NOCOPY,VEC3,NOD16
; RUN: %fold --no-llc %s | FileCheck %s --check-prefixes=CHECK,NOZERO,NOCOPY,VEC3,NOD16
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @zeros(
; ZERO-NEXT: (float %u, i32 1,
; NOZERO: (<2 x float> %d, i32 3,
define amdgpu_ps void @zeros(<8 x i32> inreg %img, i32 %x, float %u) {
  %d = insertelement <2 x float> zeroinitializer, float %u, i32 0
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @negative_zero(
; CHECK: (<2 x float> %d, i32 3,
define amdgpu_ps void @negative_zero(<8 x i32> inreg %img, i32 %x, float %u) {
  %p = insertelement <2 x float> poison, float %u, i32 0
  %d = insertelement <2 x float> %p, float -0.0, i32 1
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @copies_of_the_first(
; COPY: (<2 x float> %{{.*}}, i32 3,
; NOCOPY: (<4 x float> %d, i32 15,
define amdgpu_ps void @copies_of_the_first(<8 x i32> inreg %img, i32 %x, <4 x float> %fv) {
  %d = shufflevector <4 x float> %fv, <4 x float> poison, <4 x i32> <i32 2, i32 1, i32 2, i32 2>
  call void @llvm.amdgcn.image.store.1d(<4 x float> %d, i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @undefined_with_gaps(
; CHECK-NEXT: (float %u, i32 2,
define amdgpu_ps void @undefined_with_gaps(<8 x i32> inreg %img, i32 %x, float %u) {
  %d = insertelement <3 x float> undef, float %u, i32 0
  call void @llvm.amdgcn.image.store.1d(<3 x float> %d, i32 14, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @default_with_gaps(
; CHECK-NEXT: (<2 x float> zeroinitializer, i32 6,
define amdgpu_ps void @default_with_gaps(<8 x i32> inreg %img, i32 %x) {
  call void @llvm.amdgcn.image.store.1d(<2 x float> zeroinitializer, i32 6, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @past_the_dmask(
; CHECK: (<2 x float> %{{.*}}, i32 5,
define amdgpu_ps void @past_the_dmask(<8 x i32> inreg %img, i32 %x, <4 x float> %fv) {
  call void @llvm.amdgcn.image.store.1d(<4 x float> %fv, i32 5, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @one_element_stays(
; CHECK-NEXT: (float undef, i32 1,
define amdgpu_ps void @one_element_stays(<8 x i32> inreg %img, i32 %x) {
  call void @llvm.amdgcn.image.store.1d(<4 x float> undef, i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @dmask_zero(
; CHECK-NEXT: (<4 x float> undef, i32 0,
define amdgpu_ps void @dmask_zero(<8 x i32> inreg %img, i32 %x) {
  call void @llvm.amdgcn.image.store.1d(<4 x float> undef, i32 0, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @volatile(
; CHECK: (<2 x float> %d,
define amdgpu_ps void @volatile(<8 x i32> inreg %img, i32 %x, float %u) {
  %d = insertelement <2 x float> poison, float %u, i32 0
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 3, i32 %x, <8 x i32> %img, i32 0, i32 -2147483648)
  ret void
}

; CHECK-LABEL: @three_halves(
; VEC3: (<3 x half>
; NOVEC3: (<4 x half>
define amdgpu_ps void @three_halves(<8 x i32> inreg %img, i32 %x, <4 x half> %hv) {
  %d = insertelement <4 x half> %hv, half poison, i32 3
  call void @llvm.amdgcn.image.store.1d(<4 x half> %d, i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @buffers(
; CHECK-COUNT-8: store{{.*}}(float %u,
; CHECK-NEXT: raw.buffer.store.v2f32
define amdgpu_ps void @buffers(<4 x i32> inreg %buf, ptr addrspace(8) inreg %rsrc, i32 %x, i32 %y, float %u) {
  %d = insertelement <2 x float> poison, float %u, i32 0
  call void @llvm.amdgcn.raw.buffer.store.format(<2 x float> %d, <4 x i32> %buf, i32 %x, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.format(<2 x float> %d, ptr addrspace(8) %rsrc, i32 %x, i32 0, i32 0)
  call void @llvm.amdgcn.struct.buffer.store.format(<2 x float> %d, <4 x i32> %buf, i32 %y, i32 %x, i32 0, i32 0)
  call void @llvm.amdgcn.struct.ptr.buffer.store.format(<2 x float> %d, ptr addrspace(8) %rsrc, i32 %y, i32 %x, i32 0, i32 0)
  call void @llvm.amdgcn.raw.tbuffer.store(<2 x float> %d, <4 x i32> %buf, i32 %x, i32 0, i32 50, i32 0)
  call void @llvm.amdgcn.raw.ptr.tbuffer.store(<2 x float> %d, ptr addrspace(8) %rsrc, i32 %x, i32 0, i32 50, i32 0)
  call void @llvm.amdgcn.struct.tbuffer.store(<2 x float> %d, <4 x i32> %buf, i32 %y, i32 %x, i32 0, i32 50, i32 0)
  call void @llvm.amdgcn.struct.ptr.tbuffer.store(<2 x float> %d, ptr addrspace(8) %rsrc, i32 %y, i32 %x, i32 0, i32 50, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(<2 x float> %d, <4 x i32> %buf, i32 %x, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @extended_vector(
; D16-NEXT: image.store{{.*}}(<4 x half> %hv, i32 15,
; D16-NEXT: store.format{{.*}}(<4 x half> %hv,
; NOD16: (<4 x float> %d,
define amdgpu_ps void @extended_vector(<8 x i32> inreg %img, <4 x i32> inreg %buf, i32 %x, i32 %y, <4 x half> %hv) {
  %d = fpext <4 x half> %hv to <4 x float>
  call void @llvm.amdgcn.image.store.1d(<4 x float> %d, i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  call void @llvm.amdgcn.struct.buffer.store.format(<4 x float> %d, <4 x i32> %buf, i32 %y, i32 %x, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @extension_and_exact_constant(
; D16-NEXT: insertelement <2 x half> <half poison, half 0xH3C00>, half %h
; NOD16: (<2 x float> %d,
define amdgpu_ps void @extension_and_exact_constant(<8 x i32> inreg %img, i32 %x, half %h) {
  %e = fpext half %h to float
  %p = insertelement <2 x float> poison, float %e, i32 0
  %d = insertelement <2 x float> %p, float 1.0, i32 1
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @extension_and_float(
; CHECK: (<2 x float> %d,
define amdgpu_ps void @extension_and_float(<8 x i32> inreg %img, i32 %x, float %u, half %h) {
  %e = fpext half %h to float
  %p = insertelement <2 x float> poison, float %e, i32 0
  %d = insertelement <2 x float> %p, float %u, i32 1
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @extensions_needed_anyway(
; CHECK: (<2 x float> %d,
define amdgpu_ps float @extensions_needed_anyway(<8 x i32> inreg %img, i32 %x, half %h, half %k) {
  %e = fpext half %h to float
  %f = fpext half %k to float
  %p = insertelement <2 x float> poison, float %e, i32 0
  %d = insertelement <2 x float> %p, float %f, i32 1
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  %r = fadd float %e, %f
  ret float %r
}

; CHECK-LABEL: @constants_alone(
; CHECK-NEXT: (float 1.0
define amdgpu_ps void @constants_alone(<8 x i32> inreg %img, i32 %x) {
  call void @llvm.amdgcn.image.store.1d(float 1.0, i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @three_extended(
; ZERO: image.store
; NOVEC3: (<3 x float> %d,
define amdgpu_ps void @three_extended(<8 x i32> inreg %img, i32 %x, <4 x half> %hv) {
  %three = shufflevector <4 x half> %hv, <4 x half> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %d = fpext <3 x half> %three to <3 x float>
  call void @llvm.amdgcn.image.store.1d(<3 x float> %d, i32 7, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @channels_past_the_data(
; CHECK-NEXT: (<2 x float> %d, i32 5,
define amdgpu_ps void @channels_past_the_data(<8 x i32> inreg %img, i32 %x, <2 x float> %d) {
  call void @llvm.amdgcn.image.store.1d(<2 x float> %d, i32 13, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}
