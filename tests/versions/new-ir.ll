; What else is new in LLVM 23's IR.
; REQUIRES: llvm-23
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @bytes(
; CHECK: update.dpp
define amdgpu_kernel void @bytes(ptr addrspace(1) %p) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %at = getelementptr b32, ptr addrspace(1) %p, i32 %lane
  %loaded = load b32, ptr addrspace(1) %at
  %is_first = icmp eq i32 %lane, 0
  %chosen = select i1 %is_first, b32 7, b32 %loaded
  %v = bitcast b32 %chosen to i32
  %partner = xor i32 %lane, 1
  %address = shl i32 %partner, 2
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  %r = bitcast i32 %moved to b32
  store b32 %r, ptr addrspace(1) %at
  ret void
}

; Only the lanes that take the branch read their neighbour's value, so the index counts only there.
; CHECK-LABEL: @branch(
; CHECK-NOT: bpermute
; CHECK: ret void
define amdgpu_kernel void @branch(ptr addrspace(1) %p) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %lane
  %v = load i32, ptr addrspace(1) %at
  %is_low = icmp ult i32 %lane, 16
  %partner = xor i32 %lane, 1
  %from = select i1 %is_low, i32 %partner, i32 %v
  %address = shl i32 %from, 2
  br i1 %is_low, label %low, label %end
low:
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  store i32 %moved, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @conversion_with_flags(
; CHECK: ret float
define float @conversion_with_flags(i32 %n) {
  %x = uitofp nsz ninf i32 %n to float
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float 2.0)
  ret float %r
}
