; RUN: %differs -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @promises_too_much: undefined behaviour: a 'dereferenceable' larger than the implicit arguments

;--- before.ll
define ptr addrspace(4) @promises_too_much() "amdgpu-implicitarg-num-bytes"="48" {
  %r = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}

;--- after.ll
define ptr addrspace(4) @promises_too_much() "amdgpu-implicitarg-num-bytes"="48" {
  %r = call dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret ptr addrspace(4) %r
}
