; LLVM checks neither these calls nor this metadata.
; RUN: wavefold %s | FileCheck %s
; RUN: wavefold --mcs-textures=0 --remarks %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; CHECK-NOT: phi
; REMARK-COUNT-2: the operands are not those of a multisample load (%
; REMARK: the operands are not those of a multisample load (in @f) [2 times]
; REMARK-COUNT-2: the operands are not those of a multisample load (%
; REMARK-COUNT-2: the operands of its ldmcsptr are not the expected ones
define void @f() {
  %mcs = call i32 @llvm.genx.GenISA.ldmcsptr.short()
  %a = call float @llvm.genx.GenISA.ldmsptr.short(i32 %mcs)
  %b = call float @llvm.genx.GenISA.ldmsptr16bit.short()
  call void @llvm.genx.GenISA.ldmsptr.void(i32 0, i32 %mcs, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.genx.GenISA.ldmsptr.void(i32 1, i32 %mcs, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  %c = call float @llvm.genx.GenISA.ldmsptr.words(i32 0, i32 %mcs, i64 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  %d = call float @llvm.genx.GenISA.ldmsptr.texture(i32 0, i32 %mcs, i32 0, i32 0, i32 0, i32 0, i32 0, float 0.0, i32 0, i32 0, i32 0)
  %e = call float @llvm.genx.GenISA.ldmsptr.f32(i32 0, i32 %mcs, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  %f = call float @llvm.genx.GenISA.ldmsptr.f32(i32 1, i32 %mcs, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}

declare i32 @llvm.genx.GenISA.ldmcsptr.short()
declare float @llvm.genx.GenISA.ldmsptr.short(i32)
declare float @llvm.genx.GenISA.ldmsptr16bit.short()
declare void @llvm.genx.GenISA.ldmsptr.void(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)
declare float @llvm.genx.GenISA.ldmsptr.words(i32, i32, i64, i32, i32, i32, i32, i32, i32, i32, i32)
declare float @llvm.genx.GenISA.ldmsptr.texture(i32, i32, i32, i32, i32, i32, i32, float, i32, i32, i32)
declare float @llvm.genx.GenISA.ldmsptr.f32(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)

!IGCMetadata = !{!4, !0}
!0 = !{!"ModuleMD", null, i32 1, !4, !0, !1}
!1 = !{!"m_ShaderResourceViewMcsMask", !2, !3}
!2 = !{!"m_ShaderResourceViewMcsMaskVec[0]", null}
!3 = !{!"m_ShaderResourceViewMcsMaskVec[1]", !"all"}
!4 = !{}
