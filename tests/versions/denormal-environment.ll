; The rules and the checker read each field of LLVM 23's `denormal_fpenv`.
; REQUIRES: llvm-23
; RUN: split-file %s %t
; RUN: %fold -mcpu=gfx1100 %t/modes.ll | FileCheck %s
; RUN: %differs -mcpu=gfx1100 %s
; DIFFERS @compared: a wrong value in the result

;--- modes.ll
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @default(
; CHECK: ret i32 -148
define i32 @default() nounwind {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32(float 0x1.0p-149)
  ret i32 %r
}

; CHECK-LABEL: @all_flushed(
; CHECK: ret i32 %r
define i32 @all_flushed() denormal_fpenv(preservesign) {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32(float 0x1.0p-149)
  ret i32 %r
}

; CHECK-LABEL: @floats_flushed(
; CHECK: ret i32 %r
define i32 @floats_flushed() denormal_fpenv(float: preservesign) {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32(float 0x1.0p-149)
  ret i32 %r
}

; CHECK-LABEL: @doubles_kept(
; CHECK: ret i32 -1073
define i32 @doubles_kept() denormal_fpenv(float: preservesign) {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32(double 0x1.0p-1074)
  ret i32 %r
}

; CHECK-LABEL: @floats_kept(
; CHECK: ret i32 -148
define i32 @floats_kept() denormal_fpenv(preservesign, float: ieee) {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32(float 0x1.0p-149)
  ret i32 %r
}

; CHECK-LABEL: @doubles_flushed(
; CHECK: ret i32 %r
define i32 @doubles_flushed() denormal_fpenv(preservesign, float: ieee) {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32(double 0x1.0p-1074)
  ret i32 %r
}

; CHECK-LABEL: @inputs_flushed(
; CHECK: ret i32 %r
define i32 @inputs_flushed() denormal_fpenv(ieee|positivezero) {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32(float 0x1.0p-149)
  ret i32 %r
}

; CHECK-LABEL: @dynamic(
; CHECK: ret i32 %r
define i32 @dynamic() denormal_fpenv(dynamic) {
  %r = call i32 @llvm.amdgcn.frexp.exp.i32(float 0x1.0p-149)
  ret i32 %r
}

;--- common.ll
target triple = "amdgcn-amd-amdhsa"
attributes #0 = { denormal_fpenv(float: ieee|preservesign) }

;--- before.ll
define i1 @compared() #0 {
  %r = fcmp oeq float 0x1.0p-149, 0.0
  ret i1 %r
}

;--- after.ll
define i1 @compared() #0 {
  ret i1 false
}
