; RUN: %python %tools/run_case.py %s
; why: At offset -4 the load starts out of range, so all of it reads 0 (SIISelLowering.cpp, allowsMisalignedMemoryAccessesImpl). Moved by 4 it wraps to offset 0 and reads data. buffer.merge asks for no-offset-wrap in the same case.
; flags: --strict
; want: buffer\.load\.v2f32
; deny: add i32
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(<4 x i32> inreg %buf, i32 %offset) #0 {
  %v = call <2 x float> @llvm.amdgcn.raw.buffer.load.v2f32(<4 x i32> %buf, i32 %offset, i32 0, i32 0)
  %e = extractelement <2 x float> %v, i32 1
  ret float %e
}

attributes #0 = { "target-cpu"="gfx1100" }
