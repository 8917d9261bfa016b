; RUN: %python %tools/run_case.py %s
; why: On a compressed texture, samples 1 to 3 are loaded only when the control value is not zero.
; want: (?s)ldmsptr.*br i1.*ldmsptr.*ldmsptr.*ldmsptr.*phi <4 x float>
; deny: (?s)br i1.*br i1

define <4 x float> @f(ptr addrspace(196608) %tex, i32 %x, i32 %y) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.v2i32.i32.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd <4 x float> %s0, %s1
  %s2 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32.p196608(i32 2, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a2 = fadd <4 x float> %a1, %s2
  %s3 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32.p196608(i32 3, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a3 = fadd <4 x float> %a2, %s3
  ret <4 x float> %a3
}

declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.v2i32.i32.p196608(i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(none)
declare <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32.p196608(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(none)

!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"m_ShaderResourceViewMcsMask", !2, !3}
!2 = !{!"m_ShaderResourceViewMcsMaskVec[0]", i64 1}
!3 = !{!"m_ShaderResourceViewMcsMaskVec[1]", i64 0}
