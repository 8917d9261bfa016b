; RUN: %python %tools/run_case.py %s
; why: IGC sets bit 23 (isSurfaceRes) whenever bits 13-15 hold a dimension (IGC/common/ResourceAddrSpace.h). This is still direct texture 0.
; want: phi
define <4 x float> @f(ptr addrspace(8609792) %tex, i32 %x, i32 %y) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.v2i32.i32.p8609792(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(8609792) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32.p8609792(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(8609792) %tex, i32 0, i32 0, i32 0)
  %s1 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32.p8609792(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(8609792) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd <4 x float> %s0, %s1
  ret <4 x float> %a1
}

declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.v2i32.i32.p8609792(i32, i32, i32, i32, ptr addrspace(8609792), i32, i32, i32) nounwind memory(none)
declare <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32.p8609792(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(8609792), i32, i32, i32) nounwind memory(none)

!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"m_ShaderResourceViewMcsMask", !2, !3}
!2 = !{!"m_ShaderResourceViewMcsMaskVec[0]", i64 1}
!3 = !{!"m_ShaderResourceViewMcsMaskVec[1]", i64 0}
