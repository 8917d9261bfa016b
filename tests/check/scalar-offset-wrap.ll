; A load whose later elements pass 4 GiB only through its scalar offset is not judged.
; RUN: %fold -mcpu=gfx1100 --strict %s | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK: load.i32(ptr addrspace(8) %buffer, i32 -12, i32 %scalar,
define amdgpu_cs void @f(ptr addrspace(8) inreg %buffer, ptr addrspace(1) inreg %out, i32 inreg %u) {
  %odd = and i32 %u, 1
  %scalar = mul i32 %odd, 12
  %v = call <3 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v3i32(ptr addrspace(8) %buffer, i32 -16, i32 %scalar, i32 0)
  %e = extractelement <3 x i32> %v, i32 1
  store i32 %e, ptr addrspace(1) %out
  ret void
}
