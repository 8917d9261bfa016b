; RUN: %fold -mcpu=gfx1030 %s | FileCheck %s
; RUN: wavefold -mcpu=gfx1030 --remarks %s 2>&1 > /dev/null | FileCheck %s --check-prefix=REMARK
; CHECK: add i32 %x, 4, !dbg [[LOAD:![0-9]+]]
; CHECK-NEXT: call float {{.*}}, !dbg [[LOAD]]
; CHECK: [[LOAD]] = !DILocation(line: 7, column: 3,
; REMARK: blur.frag:7:3: applied: buffer.skip-front: load 1 of 4 elements, from element 1
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @main(<4 x i32> inreg %buf, i32 %x) !dbg !3 {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buf, i32 %x, i32 0, i32 0), !dbg !4
    #dbg_value(<4 x float> %v, !5, !DIExpression(), !4)
  %green = extractelement <4 x float> %v, i32 1
  ret float %green
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "blur.frag", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", file: !1, unit: !0, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DILocalVariable(name: "texel", scope: !3, type: !DIBasicType(name: "vec4", size: 128))
