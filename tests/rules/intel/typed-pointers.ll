; Typed pointers, as older LLVMs write them, and debug information. Moved instructions keep their
; locations, the new branch takes that of its first load, and variables follow the phi.
; RUN: %fold --no-llc --mcs-textures=0 %s | FileCheck %s

; CHECK: %lo = extractelement {{.*}}, i32 0{{$}}
; CHECK: %s0 = call {{.*}}.p196608i8({{.*}} ptr addrspace(196608) %tex{{.*}} !dbg [[FIRST:![0-9]+]]
; CHECK: br i1 {{.*}} !dbg [[SECOND:![0-9]+]]
; CHECK: ldmsptr{{.*}} !dbg [[SECOND]]
; CHECK: %s1 = phi {{.*}} !dbg [[SECOND]]
; CHECK: #dbg_value(float %s0
; CHECK: #dbg_value(float %s1
; CHECK: [[FIRST]] = !DILocation(line: 2,
; CHECK: [[SECOND]] = !DILocation(line: 3,
define float @f(i8 addrspace(196608)* %tex, i32 %x) !dbg !3 {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.v2i32.i32.p196608i8(i32 %x, i32 0, i32 0, i32 0, i8 addrspace(196608)* %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608i8(i32 0, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, i8 addrspace(196608)* %tex, i32 0, i32 0, i32 0), !dbg !6
    #dbg_value(float %s0, !5, !DIExpression(), !6)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608i8(i32 1, i32 %lo, i32 %hi, i32 %x, i32 0, i32 0, i32 0, i8 addrspace(196608)* %tex, i32 0, i32 0, i32 0), !dbg !7
    #dbg_value(float %s1, !5, !DIExpression(), !7)
  %sum = fadd float %s0, %s1
  ret float %sum
}

declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.v2i32.i32.p196608i8(i32, i32, i32, i32, i8 addrspace(196608)*, i32, i32, i32) readonly
declare float @llvm.genx.GenISA.ldmsptr.f32.p196608i8(i32, i32, i32, i32, i32, i32, i32, i8 addrspace(196608)*, i32, i32, i32) readonly

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "resolve.hlsl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "texel", scope: !3)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILocation(line: 3, scope: !3)
