; REQUIRES: llvm-22
; RUN: %fold --undecided --backend-llvm=20 %s | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: %fold --undecided %s | FileCheck %s --check-prefixes=CHECK,NEW
; The moves of gfx950 and gfx1250.

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @swap(
; OLD-COUNT-2: asm "", "=v,0"
; NEW-NOT: asm
define amdgpu_cs void @swap(ptr addrspace(1) %p, i32 %x, i32 %y) "target-cpu"="gfx950" {
  %pair = call { i32, i32 } @llvm.amdgcn.permlane32.swap(i32 %x, i32 %y, i1 false, i1 false)
  %first = extractvalue { i32, i32 } %pair, 0
  store i32 %first, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @bit_operation(
; OLD: asm "", "=v,0"
; NEW-NOT: asm
define amdgpu_cs void @bit_operation(ptr addrspace(1) %p, i32 %x, i32 %y) "target-cpu"="gfx1250" {
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %t = and i32 %s, %x
  %r = xor i32 %t, %y
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @within_groups(
; CHECK-NEXT: permlane.xor
; CHECK-NEXT: asm "", "=v,0"
define amdgpu_cs void @within_groups(ptr addrspace(1) %p, i32 %x) "target-cpu"="gfx1250" {
  %s = call i32 @llvm.amdgcn.permlane.xor(i32 %x, i32 1, i32 32)
  store i32 %s, ptr addrspace(1) %p
  ret void
}
