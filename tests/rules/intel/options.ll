; The command line's list replaces the module's, and any triple will do.
; RUN: %fold --no-llc --mcs-textures=1,5 --mcs-group=2 %s | FileCheck %s
; RUN: wavefold --mcs-textures=1 --remarks %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
; REMARK: declined: intel.mcs-guard: texture 0 is not listed as compressed; see --mcs-textures

target triple = "dxil-ms-dx"

; CHECK-LABEL: @in_the_module(
; CHECK-NOT: mcs.load
; CHECK: ret
define float @in_the_module(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

; CHECK-LABEL: @on_the_command_line(
; CHECK: mcs.load:
; CHECK-COUNT-2: ldmsptr
; CHECK-NEXT: br label
; CHECK: br i1
; CHECK: ldmsptr
; CHECK-NEXT: br label
define float @on_the_command_line(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32 %x, i32 %y, i32 0, i32 0, i32 5, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 5, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 5, i32 0, i32 0, i32 0)
  %s2 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 2, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 5, i32 0, i32 0, i32 0)
  %s3 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 3, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 5, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  %a2 = fadd float %a1, %s2
  %a3 = fadd float %a2, %s3
  ret float %a3
}

declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32, i32, i32, i32, i32, i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.i32(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) nounwind memory(read)

!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"m_ShaderResourceViewMcsMask", !2, !3}
!2 = !{!"m_ShaderResourceViewMcsMaskVec[0]", i64 1}
!3 = !{!"m_ShaderResourceViewMcsMaskVec[1]", i64 0}
