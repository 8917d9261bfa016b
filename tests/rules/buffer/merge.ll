; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,WRAP,NOTHREE
; RUN: %fold -mcpu=gfx1200 --assume=no-offset-wrap %s | FileCheck %s --check-prefixes=CHECK,NOWRAP,THREE
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @out_of_order(
; CHECK-NEXT: [[V:%.*]] = call <4 x i32> {{.*}}, i32 16,
; CHECK-NOT: call
; CHECK: ret void
define amdgpu_ps void @out_of_order(<4 x i32> inreg %buf, ptr addrspace(1) %out) {
  %p = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 28, i32 0, i32 0)
  %q = call <2 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 16, i32 0, i32 0)
  %r = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 24, i32 0, i32 0)
  store volatile i32 %p, ptr addrspace(1) %out
  store volatile <2 x float> %q, ptr addrspace(1) %out
  store volatile float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @aligned_base(
; CHECK: call <2 x float> {{.*}}, i32 %at,
; CHECK-NOT: call
; CHECK: ret float
define amdgpu_ps float @aligned_base(<4 x i32> inreg %buf, i32 %x) {
  %at = shl i32 %x, 3
  %next = add i32 %at, 4
  %p = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %next, i32 0, i32 0)
  %q = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %at, i32 0, i32 0)
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @may_wrap(
; WRAP-COUNT-2: call float
; NOWRAP: call <2 x float>
define amdgpu_ps float @may_wrap(<4 x i32> inreg %buf, i32 %x) {
  %at = shl i32 %x, 2
  %next = add i32 %at, 4
  %p = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %at, i32 0, i32 0)
  %q = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %next, i32 0, i32 0)
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @no_unsigned_wrap(
; CHECK: call <2 x float> @llvm.amdgcn.struct
define amdgpu_ps float @no_unsigned_wrap(<4 x i32> inreg %buf, i32 %x, i32 %y) {
  %at = shl i32 %x, 2
  %next = add nuw i32 %at, 4
  %p = call float @llvm.amdgcn.struct.buffer.load(<4 x i32> %buf, i32 %y, i32 %at, i32 0, i32 0)
  %q = call float @llvm.amdgcn.struct.buffer.load(<4 x i32> %buf, i32 %y, i32 %next, i32 0, i32 0)
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @three_scalar_dwords(
; NOTHREE-NEXT: call <2 x float>
; THREE-NEXT: call <3 x float>
define amdgpu_ps void @three_scalar_dwords(<4 x i32> inreg %buf, ptr addrspace(1) %out) {
  %p = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %buf, i32 0, i32 0)
  %q = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %buf, i32 4, i32 0)
  %r = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %buf, i32 8, i32 0)
  store volatile float %p, ptr addrspace(1) %out
  store volatile float %q, ptr addrspace(1) %out
  store volatile float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @operands_that_differ(
; CHECK-COUNT-7: call float
define amdgpu_ps void @operands_that_differ(<4 x i32> inreg %buf, <4 x i32> inreg %buf2, i32 inreg %so, ptr addrspace(1) %out) {
  %base = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 4, i32 0, i32 0)
  %gap = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 12, i32 0, i32 0)
  %buffer = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf2, i32 8, i32 0, i32 0)
  %scalar = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 8, i32 %so, i32 0)
  %policy = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 8, i32 0, i32 1)
  %format = call float @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buf, i32 8, i32 0, i32 0)
  %volatile = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 -2147483648)
  store volatile float %base, ptr addrspace(1) %out
  store volatile float %gap, ptr addrspace(1) %out
  store volatile float %buffer, ptr addrspace(1) %out
  store volatile float %scalar, ptr addrspace(1) %out
  store volatile float %policy, ptr addrspace(1) %out
  store volatile float %format, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @swizzled(
; CHECK-COUNT-2: call float
define amdgpu_ps float @swizzled(<4 x i32> inreg %buf) {
  %p = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 72)
  %q = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 4, i32 0, i32 72)
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @store_between(
; CHECK: call float
; CHECK: buffer.store
; CHECK: call float
define amdgpu_ps float @store_between(<4 x i32> inreg %buf, float %u) {
  %p = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(float %u, <4 x i32> %buf, i32 4, i32 0, i32 0)
  %q = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 4, i32 0, i32 0)
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @another_block(
; CHECK-COUNT-2: call float
define amdgpu_ps float @another_block(<4 x i32> inreg %buf, i1 %c) {
entry:
  %p = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  br i1 %c, label %then, label %done
then:
  %q = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 4, i32 0, i32 0)
  br label %done
done:
  %r = phi float [ %p, %entry ], [ %q, %then ]
  ret float %r
}

; CHECK-LABEL: @too_wide(
; CHECK: call <3 x float>
; CHECK: call <2 x float>
define amdgpu_ps void @too_wide(<4 x i32> inreg %buf, ptr addrspace(1) %out) {
  %p = call <3 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 0, i32 0, i32 0)
  %q = call <2 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 12, i32 0, i32 0)
  store volatile <3 x float> %p, ptr addrspace(1) %out
  store volatile <2 x float> %q, ptr addrspace(1) %out
  ret void
}
