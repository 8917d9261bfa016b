; A back end reaches a denormal power by scaling a normal one, and so rounds twice. Later
; arithmetic may magnify that error.
; RUN: wavefold check --machine -mcpu=gfx1100 --run-unchanged %s %s | FileCheck %s
; CHECK: @magnified: same ({{[0-9]+}} trials, and {{[0-9]+}} of the machine code
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @magnified(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %p, i32 %id
  %n = load i16, ptr addrspace(1) %at
  %steps = uitofp i16 %n to float
  %part = fmul float %steps, 0x3F20000000000000
  %exponent = fsub float -1.280000e+02, %part
  %denormal = call float @llvm.exp2.f32(float %exponent)
  %r = fmul float %denormal, 0x4630000000000000
  store float %r, ptr addrspace(1) %at
  ret void
}
