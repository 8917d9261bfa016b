; A post-processing pixel shader as a driver hands it to LLVM: every fetch asks for four
; channels, whatever the shader reads. It resolves a 4x multisampled HDR target, adds bloom and
; distance fog, tames pixels far brighter than their quad, and grades the colour. In GLSL:
;
;  1  uniform Frame { vec4 fog; mat4 view; vec4 screen; };
;  2  uniform sampler2DMS scene, depth;
;  3  uniform sampler2D bloom; uniform sampler3D grade;
;  4  uniform samplerBuffer exposures;
;  5  void main() {
;  6      u16vec2 pixel = u16vec2(gl_FragCoord.xy);
;  7      vec3 sum = vec3(0);
;  8      float nearest = 1;
;  9      for (int i = 0; i < 4; i++) {
; 10          sum += texelFetch(scene, pixel, i).rgb;
; 11          nearest = min(nearest, texelFetch(depth, pixel, i).r);
; 12      }
; 13      vec3 glow = textureLod(bloom, gl_FragCoord.xy * screen.zw, 0).rgb;
; 14      vec3 hdr = mix(sum / 4 + glow, fog.rgb, nearest * fog.a);
; 15      float light = hdr.g + subgroupShuffleXor(hdr.g, 1);
; 16      light += subgroupShuffleXor(light, 2);
; 17      float knee = light * texelFetch(exposures, pixel.y / 16).r;
; 18      f16vec3 graded = f16vec3(textureLod(grade, hdr / (hdr + knee), 0).rgb);
; 19      colour = f16vec4(graded, 1);
; 20  }
source_filename = "resolve.frag"
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps void @main(<4 x i32> inreg %frame, <8 x i32> inreg %scene, <8 x i32> inreg %depth, <8 x i32> inreg %bloom, ptr addrspace(4) inreg %descriptors, <4 x i32> inreg %linear, float %frag.x, float %frag.y) !dbg !3 {
  %pixel.x = fptoui float %frag.x to i16
  %pixel.y = fptoui float %frag.y to i16
  %x = zext i16 %pixel.x to i32
  %y = zext i16 %pixel.y to i32

  %scene0 = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 15, i32 %x, i32 %y, i32 0, <8 x i32> %scene, i32 0, i32 0), !dbg !6
  %rgb0 = shufflevector <4 x float> %scene0, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %depth0 = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 15, i32 %x, i32 %y, i32 0, <8 x i32> %depth, i32 0, i32 0), !dbg !7
  %z0 = extractelement <4 x float> %depth0, i32 0
  %nearest0 = call float @llvm.minnum.f32(float 1.0, float %z0)

  %scene1 = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 15, i32 %x, i32 %y, i32 1, <8 x i32> %scene, i32 0, i32 0), !dbg !6
  %rgb1 = shufflevector <4 x float> %scene1, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %sum1 = fadd <3 x float> %rgb0, %rgb1
  %depth1 = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 15, i32 %x, i32 %y, i32 1, <8 x i32> %depth, i32 0, i32 0), !dbg !7
  %z1 = extractelement <4 x float> %depth1, i32 0
  %nearest1 = call float @llvm.minnum.f32(float %nearest0, float %z1)

  %scene2 = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 15, i32 %x, i32 %y, i32 2, <8 x i32> %scene, i32 0, i32 0), !dbg !6
  %rgb2 = shufflevector <4 x float> %scene2, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %sum2 = fadd <3 x float> %sum1, %rgb2
  %depth2 = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 15, i32 %x, i32 %y, i32 2, <8 x i32> %depth, i32 0, i32 0), !dbg !7
  %z2 = extractelement <4 x float> %depth2, i32 0
  %nearest2 = call float @llvm.minnum.f32(float %nearest1, float %z2)

  %scene3 = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 15, i32 %x, i32 %y, i32 3, <8 x i32> %scene, i32 0, i32 0), !dbg !6
  %rgb3 = shufflevector <4 x float> %scene3, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %sum3 = fadd <3 x float> %sum2, %rgb3
  %depth3 = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 15, i32 %x, i32 %y, i32 3, <8 x i32> %depth, i32 0, i32 0), !dbg !7
  %z3 = extractelement <4 x float> %depth3, i32 0
  %nearest3 = call float @llvm.minnum.f32(float %nearest2, float %z3)

  %screen = call <4 x float> @llvm.amdgcn.s.buffer.load.v4f32(<4 x i32> %frame, i32 80, i32 0), !dbg !8
  %texel.w = extractelement <4 x float> %screen, i32 2
  %texel.h = extractelement <4 x float> %screen, i32 3
  %u = fmul float %frag.x, %texel.w
  %v = fmul float %frag.y, %texel.h
  %bloom.texel = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float %u, float %v, float 0.0, <8 x i32> %bloom, <4 x i32> %linear, i1 false, i32 0, i32 0), !dbg !9
  %glow = shufflevector <4 x float> %bloom.texel, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>

  %fog = call <4 x float> @llvm.amdgcn.s.buffer.load.v4f32(<4 x i32> %frame, i32 0, i32 0), !dbg !10
  %fog.rgb = shufflevector <4 x float> %fog, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %density = extractelement <4 x float> %fog, i32 3
  %haze = fmul float %nearest3, %density
  %haze.x = insertelement <3 x float> poison, float %haze, i32 0
  %haze.xyz = shufflevector <3 x float> %haze.x, <3 x float> poison, <3 x i32> zeroinitializer
  %lit = call <3 x float> @llvm.fmuladd.v3f32(<3 x float> %sum3, <3 x float> splat (float 0.25), <3 x float> %glow)
  %to.fog = fsub <3 x float> %fog.rgb, %lit
  %hdr = call <3 x float> @llvm.fmuladd.v3f32(<3 x float> %to.fog, <3 x float> %haze.xyz, <3 x float> %lit)

  %lane.low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0), !dbg !13
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lane.low), !dbg !13
  %light0 = extractelement <3 x float> %hdr, i32 1
  %partner1 = xor i32 %lane, 1
  %address1 = shl i32 %partner1, 2
  %sent1 = bitcast float %light0 to i32
  %received1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sent1), !dbg !13
  %other1 = bitcast i32 %received1 to float
  %light1 = fadd float %light0, %other1
  %partner2 = xor i32 %lane, 2
  %address2 = shl i32 %partner2, 2
  %sent2 = bitcast float %light1 to i32
  %received2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %sent2), !dbg !14
  %other2 = bitcast i32 %received2 to float
  %light2 = fadd float %light1, %other2

  %exposures.at = getelementptr i8, ptr addrspace(4) %descriptors, i64 32
  %exposures = load <4 x i32>, ptr addrspace(4) %exposures.at, align 16, !invariant.load !5
  %band = lshr i32 %y, 4
  %exposure.texel = call <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32(<4 x i32> %exposures, i32 %band, i32 0, i32 0, i32 0), !dbg !15
  %exposure = extractelement <4 x float> %exposure.texel, i32 0
  %knee = fmul float %light2, %exposure
  %knee.x = insertelement <3 x float> poison, float %knee, i32 0
  %knee.xyz = shufflevector <3 x float> %knee.x, <3 x float> poison, <3 x i32> zeroinitializer

  %divisor = fadd <3 x float> %hdr, %knee.xyz
  %ldr = fdiv afn arcp <3 x float> %hdr, %divisor
  %ldr.r = extractelement <3 x float> %ldr, i32 0
  %ldr.g = extractelement <3 x float> %ldr, i32 1
  %ldr.b = extractelement <3 x float> %ldr, i32 2
  %grade = load <8 x i32>, ptr addrspace(4) %descriptors, align 32, !invariant.load !5
  %grade.texel = call <4 x float> @llvm.amdgcn.image.sample.l.3d.v4f32.f32(i32 15, float %ldr.r, float %ldr.g, float %ldr.b, float 0.0, <8 x i32> %grade, <4 x i32> %linear, i1 false, i32 0, i32 0), !dbg !11
  %graded.r = extractelement <4 x float> %grade.texel, i32 0
  %r = fptrunc float %graded.r to half
  %graded.g = extractelement <4 x float> %grade.texel, i32 1
  %g = fptrunc float %graded.g to half
  %graded.b = extractelement <4 x float> %grade.texel, i32 2
  %b = fptrunc float %graded.b to half

  %r_ = insertelement <2 x half> poison, half %r, i32 0
  %rg = insertelement <2 x half> %r_, half %g, i32 1
  %ba = insertelement <2 x half> <half poison, half 1.0>, half %b, i32 0
  %packed.rg = bitcast <2 x half> %rg to float
  %packed.ba = bitcast <2 x half> %ba to float
  call void @llvm.amdgcn.exp.f32(i32 0, i32 3, float %packed.rg, float %packed.ba, float poison, float poison, i1 true, i1 true), !dbg !12
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "resolve.frag", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", file: !1, line: 5, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocation(line: 10, column: 16, scope: !3)
!7 = !DILocation(line: 11, column: 32, scope: !3)
!8 = !DILocation(line: 13, column: 52, scope: !3)
!9 = !DILocation(line: 13, column: 17, scope: !3)
!10 = !DILocation(line: 14, column: 36, scope: !3)
!11 = !DILocation(line: 18, column: 30, scope: !3)
!12 = !DILocation(line: 19, column: 12, scope: !3)
!13 = !DILocation(line: 15, column: 27, scope: !3)
!14 = !DILocation(line: 16, column: 14, scope: !3)
!15 = !DILocation(line: 17, column: 26, scope: !3)
