; REQUIRES: llvm-22
; RUN: wavefold check --machine --run-unchanged --trials=8 %s %s | FileCheck %s
; Code that names the upper half of a register is valid on gfx12, though not the default there.

; CHECK: @product: same

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @product(ptr addrspace(1) %p) "target-cpu"="gfx1201" "target-features"="+real-true16" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %pair = load <2 x half>, ptr addrspace(1) %at
  %low = extractelement <2 x half> %pair, i32 0
  %high = extractelement <2 x half> %pair, i32 1
  %r = fmul half %high, %low
  %result = insertelement <2 x half> %pair, half %r, i32 1
  store <2 x half> %result, ptr addrspace(1) %at
  ret void
}
