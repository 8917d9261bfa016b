; A lane read stays where it alone puts a value into the scalar register that a user needs.
; RUN: %fold --undecided -mcpu=gfx1030 %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -verify-machineinstrs -filetype=obj %t.ll -o /dev/null

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @assembly(
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
define amdgpu_cs void @assembly(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  call void asm sideeffect "s_mov_b32 m0, $0", "s"(i32 %r)
  ret void
}

; CHECK-LABEL: @vector_assembly(
; CHECK-NOT: readfirstlane
; CHECK: ret
define amdgpu_cs void @vector_assembly(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  call void asm sideeffect "; $0", "v,~{memory}"(i32 %r)
  ret void
}

; CHECK-LABEL: @through_arithmetic(
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
define amdgpu_cs void @through_arithmetic(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %q = add i32 %r, 16
  call void asm sideeffect "s_mov_b32 m0, $0", "s"(i32 %q)
  ret void
}

; CHECK-LABEL: @scalar_offset(
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
define amdgpu_cs float @scalar_offset(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %v, i32 %r, i32 0)
  ret float %x
}

; CHECK-LABEL: @store_offset(
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
define amdgpu_cs void @store_offset(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %v, <4 x i32> %buffer, i32 %v, i32 %r, i32 0)
  ret void
}

; CHECK-LABEL: @descriptor(
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
define amdgpu_cs float @descriptor(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %d = insertelement <4 x i32> %buffer, i32 %r, i32 0
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %d, i32 %v, i32 0, i32 0)
  ret float %x
}

; CHECK-LABEL: @hardware_register(
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
define amdgpu_cs void @hardware_register(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  call void @llvm.amdgcn.s.setreg(i32 1, i32 %r)
  ret void
}

; Here and in the next, whether it must stay depends on the version of llc.
; CHECK-LABEL: @returned(
define amdgpu_cs i32 @returned(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  ret i32 %r
}

declare amdgpu_gfx void @callee(i32 inreg)

; CHECK-LABEL: @passed(
define amdgpu_cs void @passed(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  call amdgpu_gfx void @callee(i32 inreg %r)
  ret void
}

; CHECK-LABEL: @division(
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
define amdgpu_cs float @division(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = udiv i32 %v, %s
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %v, i32 %r, i32 0)
  ret float %x
}

; CHECK-LABEL: @conversion(
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
define amdgpu_cs float @conversion(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %f = bitcast i32 %v to float
  %u = fptoui float %f to i32
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %v, i32 %r, i32 0)
  ret float %x
}

; CHECK-LABEL: @vector_addend(
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
define amdgpu_cs float @vector_addend(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %a = load i32, ptr addrspace(3) %lds
  %u = add i32 %v, %a
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %v, i32 %r, i32 0)
  ret float %x
}

; CHECK-LABEL: @scalar_addend(
; CHECK-NEXT: readfirstlane.i32(i32 %v)
; CHECK-NEXT: %r = add
define amdgpu_cs float @scalar_addend(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = add i32 %v, %s
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %v, i32 %r, i32 0)
  ret float %x
}

; CHECK-LABEL: @already_scalar(
; CHECK-NOT: readfirstlane
; CHECK: ret
define amdgpu_cs void @already_scalar(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = shl i32 %s, 2
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  call void asm sideeffect "s_mov_b32 m0, $0", "s"(i32 %r)
  ret void
}

; CHECK-LABEL: @vector_offset(
; CHECK-NOT: readfirstlane
; CHECK: ret
define amdgpu_cs float @vector_offset(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %r, i32 0, i32 0)
  ret float %x
}

; CHECK-LABEL: @stored(
; CHECK-NOT: readfirstlane
; CHECK: ret
define amdgpu_cs void @stored(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %r, <4 x i32> %buffer, i32 %v, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @divergent_user(
; CHECK-NOT: readfirstlane
; CHECK: ret
define amdgpu_cs void @divergent_user(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u)
  %q = add i32 %r, %v
  call void asm sideeffect "; $0 $1", "v,s"(i32 %q, i32 %s)
  ret void
}

; CHECK-LABEL: @reduction(
; CHECK: wave.reduce.umax
define amdgpu_cs float @reduction(ptr addrspace(3) inreg %lds, <4 x i32> inreg %buffer, i32 inreg %s, i32 %v) {
  %u = load i32, ptr addrspace(3) %lds
  %r = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %u, i32 0)
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %v, i32 %r, i32 0)
  ret float %x
}
