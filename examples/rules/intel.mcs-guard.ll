; flags: --mcs-textures=0
define float @f(i32 %x, i32 %y) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32 %x, i32 %y, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  %a1 = fadd float %s0, %s1
  ret float %a1
}

declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32, i32, i32, i32, i32, i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.i32(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) nounwind memory(read)
