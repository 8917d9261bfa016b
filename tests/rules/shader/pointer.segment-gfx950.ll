; REQUIRES: llvm-22
; RUN: %fold -mcpu=gfx950 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @prng_poison(
; CHECK-NEXT: ret i32 poison
define i32 @prng_poison() {
  %r = call i32 @llvm.amdgcn.prng.b32(i32 poison)
  ret i32 %r
}

; CHECK-LABEL: @prng_undef(
; CHECK-NEXT: ret i32 undef
define i32 @prng_undef() {
  %r = call i32 @llvm.amdgcn.prng.b32(i32 undef)
  ret i32 %r
}

; CHECK-LABEL: @prng_zero(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.prng.b32(i32 0)
define i32 @prng_zero() {
  %r = call i32 @llvm.amdgcn.prng.b32(i32 0)
  ret i32 %r
}

; CHECK-LABEL: @resource_of_poison(
; CHECK-NEXT: ret ptr addrspace(8) poison
define ptr addrspace(8) @resource_of_poison() {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr poison, i16 0, i64 16, i32 0)
  ret ptr addrspace(8) %r
}

; CHECK-LABEL: @resource_of_undef(
; CHECK-NEXT: %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr undef, i16 0, i64 16, i32 0)
define ptr addrspace(8) @resource_of_undef() {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr undef, i16 0, i64 16, i32 0)
  ret ptr addrspace(8) %r
}

; CHECK-LABEL: @resource_of_null(
; CHECK-NEXT: %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr null, i16 0, i64 16, i32 0)
define ptr addrspace(8) @resource_of_null() {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr null, i16 0, i64 16, i32 0)
  ret ptr addrspace(8) %r
}
