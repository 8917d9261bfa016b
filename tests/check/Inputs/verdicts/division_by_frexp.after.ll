target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define float @f(float %a, float %b) #0 {
  %1 = call { float, i32 } @llvm.frexp.f32.i32(float %b)
  %2 = extractvalue { float, i32 } %1, 0
  %3 = extractvalue { float, i32 } %1, 1
  %4 = call float @llvm.amdgcn.rcp.f32(float %2)
  %5 = call { float, i32 } @llvm.frexp.f32.i32(float %a)
  %6 = extractvalue { float, i32 } %5, 0
  %7 = extractvalue { float, i32 } %5, 1
  %8 = fmul float %6, %4
  %9 = sub i32 %7, %3
  %q = call float @llvm.ldexp.f32.i32(float %8, i32 %9)
  ret float %q
}

declare { float, i32 } @llvm.frexp.f32.i32(float) #1

declare float @llvm.amdgcn.rcp.f32(float) #1

declare float @llvm.ldexp.f32.i32(float, i32) #1

attributes #0 = { "target-cpu"="gfx942" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
