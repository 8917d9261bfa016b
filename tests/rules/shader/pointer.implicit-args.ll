; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @default(
; CHECK-NEXT: %r = call dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @default() {
  %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

; CHECK-LABEL: @stated_by_function(
; CHECK-NEXT: %r = call dereferenceable(48) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @stated_by_function() "amdgpu-implicitarg-num-bytes"="48" {
  %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

; CHECK-LABEL: @smaller_on_call(
; CHECK-NEXT: %r = call dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @smaller_on_call() {
  %r = call dereferenceable(8) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

; CHECK-LABEL: @smaller_or_null(
; CHECK-NEXT: %r = call dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @smaller_or_null() {
  %r = call dereferenceable_or_null(8) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

; CHECK-LABEL: @larger_or_null(
; CHECK-NEXT: %r = call dereferenceable(512) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @larger_or_null() {
  %r = call dereferenceable_or_null(512) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

; CHECK-LABEL: @absent(
; CHECK-NEXT: ret ptr addrspace(4) poison
define ptr addrspace(4) @absent() "amdgpu-no-implicitarg-ptr" {
  %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

; CHECK-LABEL: @larger_on_call(
; CHECK-NEXT: %r = call dereferenceable(512) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @larger_on_call() {
  %r = call dereferenceable(512) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

; CHECK-LABEL: @no_bytes(
; CHECK-NEXT: %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @no_bytes() "amdgpu-implicitarg-num-bytes"="0" {
  %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

; CHECK-LABEL: @only_on_call(
; CHECK-NEXT: %r = call dereferenceable(64) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @only_on_call() "amdgpu-implicitarg-num-bytes"="0" {
  %r = call dereferenceable_or_null(64) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

; CHECK-LABEL: @not_decimal(
; CHECK-NEXT: %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define ptr addrspace(4) @not_decimal() "amdgpu-implicitarg-num-bytes"="010" {
  %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}
