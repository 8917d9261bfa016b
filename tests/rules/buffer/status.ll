; Format loads with TFE, which adds a status word.
; RUN: %fold -mcpu=gfx803 %s | FileCheck %s
; RUN: %fold -mcpu=gfx1200 %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @status_used(
; CHECK-NEXT: %both = call { <2 x float>, i32 }
define amdgpu_ps float @status_used(<4 x i32> inreg %buffer, i32 %x, ptr addrspace(1) %out) {
  %both = call { <4 x float>, i32 } @llvm.amdgcn.struct.buffer.load.format(<4 x i32> %buffer, i32 %x, i32 0, i32 0, i32 0)
  %status = extractvalue { <4 x float>, i32 } %both, 1
  store i32 %status, ptr addrspace(1) %out
  %v = extractvalue { <4 x float>, i32 } %both, 0
  %second = extractelement <4 x float> %v, i32 1
  ret float %second
}

; CHECK-LABEL: @status_alone(
; CHECK-NEXT: %both = call { i32, i32 }
define amdgpu_ps void @status_alone(ptr addrspace(8) inreg %buffer, i32 %x, ptr addrspace(1) %out) {
  %both = call { <4 x i32>, i32 } @llvm.amdgcn.struct.ptr.buffer.load.format(ptr addrspace(8) %buffer, i32 %x, i32 0, i32 0, i32 0)
  %status = extractvalue { <4 x i32>, i32 } %both, 1
  store i32 %status, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @status_unused(
; CHECK-NEXT: %both = call <3 x float>
define amdgpu_ps float @status_unused(<4 x i32> inreg %buffer, i32 %x) {
  %both = call { <4 x float>, i32 } @llvm.amdgcn.struct.buffer.load.format(<4 x i32> %buffer, i32 %x, i32 0, i32 0, i32 0)
  %status = extractvalue { <4 x float>, i32 } %both, 1
  %v = extractvalue { <4 x float>, i32 } %both, 0
  %third = extractelement <4 x float> %v, i32 2
  ret float %third
}

; CHECK-LABEL: @last_used(
; CHECK-NEXT: %both = call { <4 x float>, i32 }
define amdgpu_ps float @last_used(<4 x i32> inreg %buffer, i32 %x, ptr addrspace(1) %out) {
  %both = call { <4 x float>, i32 } @llvm.amdgcn.struct.buffer.load.format(<4 x i32> %buffer, i32 %x, i32 0, i32 0, i32 0)
  %status = extractvalue { <4 x float>, i32 } %both, 1
  store i32 %status, ptr addrspace(1) %out
  %v = extractvalue { <4 x float>, i32 } %both, 0
  %last = extractelement <4 x float> %v, i32 3
  ret float %last
}

; CHECK-LABEL: @used_whole(
; CHECK-NEXT: %both = call { <4 x float>, i32 }
define amdgpu_ps void @used_whole(<4 x i32> inreg %buffer, i32 %x, ptr addrspace(1) %out) {
  %both = call { <4 x float>, i32 } @llvm.amdgcn.struct.buffer.load.format(<4 x i32> %buffer, i32 %x, i32 0, i32 0, i32 0)
  store { <4 x float>, i32 } %both, ptr addrspace(1) %out
  ret void
}
