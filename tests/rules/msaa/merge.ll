; RUN: %fold -mcpu=gfx1150 %s | FileCheck %s --check-prefixes=CHECK,MERGE
; RUN: %fold -mcpu=gfx1200 -mattr=+wavefrontsize64 %s | FileCheck %s --check-prefixes=CHECK,MERGE
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s --check-prefix=NEVER
; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s --check-prefix=NEVER
; RUN: %fold -mcpu=gfx1150 --strict --no-llc %s | FileCheck %s --check-prefix=NEVER
; NEVER-NOT: msaa.load
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @two_samples(
; MERGE-NEXT: [[V:%.*]] = call <4 x float> @llvm.amdgcn.image.msaa.load.2darraymsaa{{.*}}(i32 4, i32 %x, i32 %y, i32 %n, i32 4,
; MERGE-NEXT: %p = extractelement <4 x float> [[V]], i32 3
; MERGE-NEXT: %q = extractelement <4 x float> [[V]], i32 1
define amdgpu_ps float @two_samples(<8 x i32> inreg %img, i32 %x, i32 %y, i32 %n) {
  %p = call float @llvm.amdgcn.image.load.2darraymsaa(i32 4, i32 %x, i32 %y, i32 %n, i32 7, <8 x i32> %img, i32 0, i32 0)
  %q = call float @llvm.amdgcn.image.load.2darraymsaa(i32 4, i32 %x, i32 %y, i32 %n, i32 5, <8 x i32> %img, i32 0, i32 0)
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @one_fetch_for_each_channel(
; CHECK-NEXT: call <4 x half> @llvm.amdgcn.image.msaa.load.2dmsaa{{.*}}(i32 1,
; CHECK-NEXT: call <4 x half> @llvm.amdgcn.image.msaa.load.2dmsaa{{.*}}(i32 8,
; CHECK-NOT: call
; CHECK: ret void
define amdgpu_ps void @one_fetch_for_each_channel(<8 x i32> inreg %img, i32 %x, i32 %y, ptr addrspace(1) %out) {
  %p = call <2 x half> @llvm.amdgcn.image.load.2dmsaa(i32 9, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call <2 x half> @llvm.amdgcn.image.load.2dmsaa(i32 9, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %r = call <2 x half> @llvm.amdgcn.image.load.2dmsaa(i32 9, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  store volatile <2 x half> %p, ptr addrspace(1) %out
  store volatile <2 x half> %q, ptr addrspace(1) %out
  store volatile <2 x half> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @too_many_registers(
; CHECK-NOT: msaa.load
; CHECK: ret <2 x float>
define amdgpu_ps <2 x float> @too_many_registers(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %p = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %r = fsub <2 x float> %p, %q
  ret <2 x float> %r
}

; CHECK-LABEL: @operands_behind_casts(
; CHECK: msaa.load
; CHECK-NOT: call
; CHECK: ret float
define amdgpu_ps float @operands_behind_casts(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %xy = insertelement <2 x i32> undef, i32 %x, i32 1
  %bytes = bitcast <2 x i32> %xy to <8 x i8>
  %back = bitcast <8 x i8> %bytes to <2 x i32>
  %again = extractelement <2 x i32> %back, i32 1
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %i = call i32 @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %again, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %q = sitofp i32 %i to float
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @nothing_in_common(
; CHECK-NOT: msaa.load
; CHECK: ret void
define amdgpu_ps void @nothing_in_common(<8 x i32> inreg %img, <8 x i32> inreg %img2, i32 %x, i32 %y, i32 %n, ptr addrspace(1) %out) {
  %base = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 3, <8 x i32> %img, i32 0, i32 0)
  %same = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 3, <8 x i32> %img, i32 0, i32 0)
  %next.four = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 4, <8 x i32> %img, i32 0, i32 0)
  %pixel = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %y, i32 %x, i32 0, <8 x i32> %img, i32 0, i32 0)
  %image = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img2, i32 0, i32 0)
  %policy = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 1)
  %variable = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 %n, <8 x i32> %img, i32 0, i32 0)
  %half = call half @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %status0 = call { float, i32 } @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 1, i32 0)
  %status1 = call { float, i32 } @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 1, i32 0)
  store volatile float %base, ptr addrspace(1) %out
  store volatile float %same, ptr addrspace(1) %out
  store volatile float %next.four, ptr addrspace(1) %out
  store volatile float %pixel, ptr addrspace(1) %out
  store volatile float %image, ptr addrspace(1) %out
  store volatile float %policy, ptr addrspace(1) %out
  store volatile float %variable, ptr addrspace(1) %out
  store volatile half %half, ptr addrspace(1) %out
  store volatile { float, i32 } %status0, ptr addrspace(1) %out
  store volatile { float, i32 } %status1, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @barriers(
; CHECK-NOT: msaa.load
; CHECK: ret float
define amdgpu_ps float @barriers(<8 x i32> inreg %img, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %s0 = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  store float %s0, ptr addrspace(1) %out
  %s1 = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  fence syncscope("workgroup") acquire
  %s2 = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  call void @llvm.amdgcn.kill(i1 %c)
  %s3 = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 3, <8 x i32> %img, i32 0, i32 0)
  %p = fadd float %s1, %s2
  %r = fadd float %p, %s3
  ret float %r
}

; Red pays; the one load of green stays.
; CHECK-LABEL: @different_dmasks(
; CHECK-NEXT: msaa.load.2dmsaa{{.*}}(i32 1,
; CHECK: image.load.2dmsaa{{.*}}(i32 2,
; CHECK-NOT: call
; CHECK: ret float
define amdgpu_ps float @different_dmasks(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %r0 = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %g1 = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %r2 = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  %p = fsub float %r0, %g1
  %r = fsub float %p, %r2
  ret float %r
}

; CHECK-LABEL: @overlapping_dmasks(
; CHECK-NEXT: msaa.load.2dmsaa{{.*}}(i32 1,
; CHECK-NEXT: msaa.load.2dmsaa{{.*}}(i32 2,
; CHECK-NOT: call
; CHECK: ret void
define amdgpu_ps void @overlapping_dmasks(<8 x i32> inreg %img, i32 %x, i32 %y, ptr addrspace(1) %out) {
  %rg = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %r1 = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %g2 = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  %g3 = call float @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 3, <8 x i32> %img, i32 0, i32 0)
  store volatile <2 x float> %rg, ptr addrspace(1) %out
  store volatile float %r1, ptr addrspace(1) %out
  store volatile float %g2, ptr addrspace(1) %out
  store volatile float %g3, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @blocks_that_run_together(
; CHECK: msaa.load
; CHECK-NOT: call
; CHECK: ret float
define amdgpu_ps float @blocks_that_run_together(<8 x i32> inreg %img, i32 %x, i32 %y, i1 %c, ptr addrspace(3) %lds) {
entry:
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  br i1 %c, label %then, label %done
then:
  store float %p, ptr addrspace(3) %lds
  br label %done
done:
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @a_write_on_one_path(
; CHECK-NOT: msaa.load
; CHECK: ret float
define amdgpu_ps float @a_write_on_one_path(<8 x i32> inreg %img, i32 %x, i32 %y, float %u, i1 %c) {
entry:
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  br i1 %c, label %then, label %done
then:
  call void @llvm.amdgcn.image.store.2dmsaa(float %u, i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  br label %done
done:
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %r = fsub float %p, %q
  ret float %r
}

; CHECK-LABEL: @one_path_would_fetch_more(
; CHECK-NOT: msaa.load
; CHECK: ret float
define amdgpu_ps float @one_path_would_fetch_more(<8 x i32> inreg %img, i32 %x, i32 %y, i1 %c) {
entry:
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  br i1 %c, label %then, label %done
then:
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %d = fsub float %p, %q
  br label %done
done:
  %r = phi float [ %p, %entry ], [ %d, %then ]
  ret float %r
}

; CHECK-LABEL: @a_dominated_load_reuses_the_fetch(
; CHECK: msaa.load
; CHECK-NOT: call
; CHECK: ret float
define amdgpu_ps float @a_dominated_load_reuses_the_fetch(<8 x i32> inreg %img, i32 %x, i32 %y, i1 %c) {
entry:
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %d = fsub float %p, %q
  br i1 %c, label %then, label %done
then:
  %third = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  br label %done
done:
  %r = phi float [ %d, %entry ], [ %third, %then ]
  ret float %r
}

; CHECK-LABEL: @a_sibling_block_does_not(
; CHECK-DAG: image.msaa.load
; CHECK-DAG: image.load.2dmsaa
; CHECK: ret float
define amdgpu_ps float @a_sibling_block_does_not(<8 x i32> inreg %img, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %else, label %then
then:
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %d = fsub float %p, %q
  br label %done
else:
  %third = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  br label %done
done:
  %r = phi float [ %d, %then ], [ %third, %else ]
  ret float %r
}

; CHECK-LABEL: @a_write_later_in_the_loop(
; CHECK: loop:
; CHECK: image.load.2dmsaa
define amdgpu_ps float @a_write_later_in_the_loop(<8 x i32> inreg %img, i32 %x, i32 %y) {
entry:
  %p = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %d = fsub float %p, %q
  br label %loop
loop:
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %third = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.2dmsaa(float %d, i32 1, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  br i1 %again, label %loop, label %done
done:
  ret float %third
}
