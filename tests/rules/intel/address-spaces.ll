; A dimension (bits 13 to 15, and 23) and a cache control (bit 22) leave the texture the same.
; RUN: %fold --no-llc --mcs-textures=5 %s | FileCheck %s

; CHECK-LABEL: @dimension_and_cache_control(
; CHECK: mcs.load:
define float @dimension_and_cache_control(ptr addrspace(12804101) %tex, i32 %x) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p12804101(i32 %x, i32 0, i32 0, i32 0, ptr addrspace(12804101) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p12804101(i32 0, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, ptr addrspace(12804101) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p12804101(i32 1, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, ptr addrspace(12804101) %tex, i32 0, i32 0, i32 0)
  %sum = fadd float %s0, %s1
  ret float %sum
}
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p12804101(i32, i32, i32, i32, ptr addrspace(12804101), i32, i32, i32) nounwind memory(none)
declare float @llvm.genx.GenISA.ldmsptr.f32.p12804101(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(12804101), i32, i32, i32) nounwind memory(none)

; CHECK-LABEL: @indirect(
; CHECK-NOT: mcs.load
; CHECK: ret float
define float @indirect(ptr addrspace(10706949) %tex, i32 %x) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p10706949(i32 %x, i32 0, i32 0, i32 0, ptr addrspace(10706949) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p10706949(i32 0, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, ptr addrspace(10706949) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p10706949(i32 1, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, ptr addrspace(10706949) %tex, i32 0, i32 0, i32 0)
  %sum = fadd float %s0, %s1
  ret float %sum
}
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p10706949(i32, i32, i32, i32, ptr addrspace(10706949), i32, i32, i32) nounwind memory(none)
declare float @llvm.genx.GenISA.ldmsptr.f32.p10706949(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(10706949), i32, i32, i32) nounwind memory(none)

; CHECK-LABEL: @other_buffer_type(
; CHECK-NOT: mcs.load
; CHECK: ret float
define float @other_buffer_type(ptr addrspace(8544261) %tex, i32 %x) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p8544261(i32 %x, i32 0, i32 0, i32 0, ptr addrspace(8544261) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p8544261(i32 0, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, ptr addrspace(8544261) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p8544261(i32 1, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, ptr addrspace(8544261) %tex, i32 0, i32 0, i32 0)
  %sum = fadd float %s0, %s1
  ret float %sum
}
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p8544261(i32, i32, i32, i32, ptr addrspace(8544261), i32, i32, i32) nounwind memory(none)
declare float @llvm.genx.GenISA.ldmsptr.f32.p8544261(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(8544261), i32, i32, i32) nounwind memory(none)

; CHECK-LABEL: @other_index(
; CHECK-NOT: mcs.load
; CHECK: ret float
define float @other_index(ptr addrspace(8609798) %tex, i32 %x) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p8609798(i32 %x, i32 0, i32 0, i32 0, ptr addrspace(8609798) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p8609798(i32 0, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, ptr addrspace(8609798) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p8609798(i32 1, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, ptr addrspace(8609798) %tex, i32 0, i32 0, i32 0)
  %sum = fadd float %s0, %s1
  ret float %sum
}
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p8609798(i32, i32, i32, i32, ptr addrspace(8609798), i32, i32, i32) nounwind memory(none)
declare float @llvm.genx.GenISA.ldmsptr.f32.p8609798(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(8609798), i32, i32, i32) nounwind memory(none)
