; The back end compiles i16 and bfloat channels at only a few widths. Each of these would become
; one on which llc aborts.
; RUN: wavefold -mcpu=gfx803 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @stores(
; CHECK: image.store{{.*}}(<4 x bfloat> %three, i32 15,
; CHECK: store.format{{.*}}(<4 x bfloat> %one,
; CHECK: image.store{{.*}}(bfloat %{{.*}}, i32 1,
define amdgpu_ps void @stores(<8 x i32> inreg %img, <4 x i32> inreg %buffer, i32 %x, <4 x bfloat> %v, bfloat %s) {
  %three = insertelement <4 x bfloat> %v, bfloat 0.0, i32 3
  %one = insertelement <4 x bfloat> zeroinitializer, bfloat %s, i32 0
  call void @llvm.amdgcn.image.store.1d(<4 x bfloat> %three, i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.format(<4 x bfloat> %one, <4 x i32> %buffer, i32 %x, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.1d(<4 x bfloat> %one, i32 15, i32 %x, <8 x i32> %img, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @format_load(
; CHECK: call <2 x bfloat> @llvm.amdgcn.raw.buffer.load.format
define amdgpu_ps void @format_load(<4 x i32> inreg %buffer, i32 %x, ptr addrspace(1) %out) {
  %v = call <4 x bfloat> @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buffer, i32 %x, i32 0, i32 0)
  %first = extractelement <4 x bfloat> %v, i32 0
  store bfloat %first, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @with_status(
; CHECK: call { <3 x i16>, i32 } @llvm.amdgcn.image.load
define amdgpu_ps void @with_status(<8 x i32> inreg %img, i32 %x, ptr addrspace(1) %out) {
  %both = call { <3 x i16>, i32 } @llvm.amdgcn.image.load.1d(i32 7, i32 %x, <8 x i32> %img, i32 1, i32 0)
  %v = extractvalue { <3 x i16>, i32 } %both, 0
  %two = shufflevector <3 x i16> %v, <3 x i16> poison, <2 x i32> <i32 0, i32 1>
  store <2 x i16> %two, ptr addrspace(1) %out
  ret void
}
