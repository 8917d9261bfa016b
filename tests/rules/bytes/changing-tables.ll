; Nothing is known of a table whose content may be another at run time.
; RUN: wavefold -mcpu=gfx1100 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@written.table = addrspace(4) global [1 x i32] [i32 u0x2b190801]
@weak.table = weak addrspace(4) constant [1 x i32] [i32 u0x2b190801]
@set_by_host.table = addrspace(4) externally_initialized constant [1 x i32] [i32 u0x2b190801]
@declared.table = external addrspace(4) constant [1 x i32]
@padded.table = addrspace(4) constant [2 x i24] [i24 u0x190801, i24 u0x190801]

; CHECK-LABEL: @written(
; CHECK: {{sadd.sat|lshr i32}}
define i32 @written() {
  %x = load i32, ptr addrspace(4) @written.table
  %a = bitcast i32 %x to <4 x i8>
  %s = call <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8> %a, <4 x i8> <i8 1, i8 1, i8 1, i8 1>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @weak(
; CHECK: {{sadd.sat|lshr i32}}
define i32 @weak() {
  %x = load i32, ptr addrspace(4) @weak.table
  %a = bitcast i32 %x to <4 x i8>
  %s = call <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8> %a, <4 x i8> <i8 1, i8 1, i8 1, i8 1>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @set_by_host(
; CHECK: {{sadd.sat|lshr i32}}
define i32 @set_by_host() {
  %x = load i32, ptr addrspace(4) @set_by_host.table
  %a = bitcast i32 %x to <4 x i8>
  %s = call <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8> %a, <4 x i8> <i8 1, i8 1, i8 1, i8 1>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @declared(
; CHECK: {{sadd.sat|lshr i32}}
define i32 @declared() {
  %x = load i32, ptr addrspace(4) @declared.table
  %a = bitcast i32 %x to <4 x i8>
  %s = call <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8> %a, <4 x i8> <i8 1, i8 1, i8 1, i8 1>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: @padded(
; CHECK: {{sadd.sat|lshr i32}}
define i32 @padded() {
  %x = load i32, ptr addrspace(4) @padded.table
  %a = bitcast i32 %x to <4 x i8>
  %s = call <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8> %a, <4 x i8> <i8 1, i8 1, i8 1, i8 1>)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}
