; What every rewrite keeps, and what it leaves alone.
; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @keeps_the_state_of_a_call(
; CHECK: %texel = tail call nnan nofpclass(inf) float @llvm.amdgcn.image.sample.1d{{[^(]*}}(i32 1, float noundef %u, <8 x i32> inreg %img, {{.*}} #[[CALL:[0-9]+]] [ "convergencectrl"(token %token) ], !note
define amdgpu_ps float @keeps_the_state_of_a_call(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %token = call token @llvm.experimental.convergence.anchor()
  %texel = tail call nnan nofpclass(inf) float @llvm.amdgcn.image.sample.b.1d(i32 1, float nofpclass(nan) 0.0, float noundef %u, <8 x i32> inreg %img, <4 x i32> %smp, i1 false, i32 0, i32 0) convergent "kept" [ "convergencectrl"(token %token) ], !note !{}
  ret float %texel
}

; CHECK-LABEL: @removes_only_what_it_left_dead(
; CHECK-NEXT: %unrelated = add
; CHECK-NEXT: load volatile
; CHECK-NEXT: image.load.1d
define amdgpu_ps float @removes_only_what_it_left_dead(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %unrelated = add i32 %x, 1
  %read = load volatile i32, ptr addrspace(1) %out
  %shifted = shl i32 %read, 8
  %mip = and i32 %shifted, 255
  %v = call float @llvm.amdgcn.image.load.mip.1d(i32 1, i32 %x, i32 %mip, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @removes_a_dead_loop_counter(
; CHECK-NOT: phi i32
; CHECK: ret float
define amdgpu_ps float @removes_a_dead_loop_counter(<8 x i32> inreg %img, i32 %x) {
entry:
  br label %loop
loop:
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %mip = and i32 %i, 0
  %v = call float @llvm.amdgcn.image.load.mip.1d(i32 1, i32 %x, i32 %mip, <8 x i32> %img, i32 0, i32 0)
  %next = add i32 %i, 1
  br i1 %again, label %loop, label %done
done:
  ret float %v
}

; CHECK-LABEL: @leaves_optnone(
; CHECK-NEXT: image.load.mip.1d
define amdgpu_ps float @leaves_optnone(<8 x i32> inreg %img, i32 %x) noinline optnone {
  %v = call float @llvm.amdgcn.image.load.mip.1d(i32 1, i32 %x, i32 0, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @does_not_round_under_strictfp(
; CHECK-NEXT: call float
define amdgpu_ps void @does_not_round_under_strictfp(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) strictfp {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %img, i32 0, i32 0) strictfp
  %r = fptrunc float %v to half
  store volatile half %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @has_its_own_processor(
; CHECK-NEXT: (i32 1, i32 5,
define amdgpu_ps float @has_its_own_processor(<8 x i32> inreg %img) "target-cpu"="gfx803" {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 5, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @has_its_own_features(
; CHECK-NEXT: (i32 1, i32 5,
define amdgpu_ps float @has_its_own_features(<8 x i32> inreg %img) "target-features"="-a16" {
  %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 5, <8 x i32> %img, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @has_its_own_assumptions(
; CHECK-NEXT: sample.l.1d
define amdgpu_ps float @has_its_own_assumptions(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) "wavefold-assume"="no-lod-clamp" {
  %v = call float @llvm.amdgcn.image.sample.l.1d(i32 1, float %u, float -1.0, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: @survives_values_that_use_themselves(
; CHECK: ret float 0.0
define amdgpu_ps float @survives_values_that_use_themselves(<8 x i32> inreg %img, <4 x i32> inreg %smp, i32 %x, i1 %c, ptr addrspace(1) %out) {
entry:
  ret float 0.0
nowhere:
  %ring = insertelement <2 x float> %ring, float %v, i32 0
  %lod = extractelement <2 x float> %ring, i32 1
  %mip = add i32 %mip, 0
  %v = call float @llvm.amdgcn.image.sample.l.1d(i32 1, float %v, float %lod, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  %other = call float @llvm.amdgcn.image.load.mip.1d(i32 1, i32 %x, i32 %mip, <8 x i32> %img, i32 0, i32 0)
  %sel = select i1 %c, float %sel, float %other
  %half = fptrunc float %sel to half
  store volatile half %half, ptr addrspace(1) %out
  call void @llvm.amdgcn.image.store.1d(<2 x float> %ring, i32 3, i32 %x, <8 x i32> %img, i32 0, i32 0)
  br label %nowhere
}

; CHECK-NOT: declare {{.*}}sample.b
; CHECK: attributes #[[CALL]] = { convergent "kept" }
