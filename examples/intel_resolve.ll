; The sums of a 4x and an 8x resolve, as Intel's compiler sees them. Texture 0 is compressed.

define <4 x float> @resolve4(ptr addrspace(196608) %tex, i32 %x, i32 %y) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd <4 x float> %s0, %s1
  %s2 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 2, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a2 = fadd <4 x float> %a1, %s2
  %s3 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 3, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a3 = fadd <4 x float> %a2, %s3
  ret <4 x float> %a3
}

define <4 x float> @resolve8(ptr addrspace(196608) %tex, i32 %x, i32 %y) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %s1 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a1 = fadd <4 x float> %s0, %s1
  %s2 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 2, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a2 = fadd <4 x float> %a1, %s2
  %s3 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 3, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a3 = fadd <4 x float> %a2, %s3
  %s4 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 4, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a4 = fadd <4 x float> %a3, %s4
  %s5 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 5, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a5 = fadd <4 x float> %a4, %s5
  %s6 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 6, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a6 = fadd <4 x float> %a5, %s6
  %s7 = call <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32 7, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %a7 = fadd <4 x float> %a6, %s7
  ret <4 x float> %a7
}

declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)
declare <4 x float> @llvm.genx.GenISA.ldmsptr.v4f32(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)

!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"m_ShaderResourceViewMcsMask", !2, !3}
!2 = !{!"m_ShaderResourceViewMcsMaskVec[0]", i64 1}
!3 = !{!"m_ShaderResourceViewMcsMaskVec[1]", i64 0}
