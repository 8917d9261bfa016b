; RUN: %python %tools/run_case.py %s
; why: Range checks are made a dword at a time, payload included (RDNA3 guide 9.4.1). With NumRecords = 2 this load gives 0, and a 16-bit load gives data. Under --strict it must keep its dword.
; flags: --strict
; want: buffer\.load\.v2i16
target triple = "amdgcn-amd-amdpal"

define i16 @f(<4 x i32> inreg %buf) #0 {
  %v = call <2 x i16> @llvm.amdgcn.raw.buffer.load.v2i16(<4 x i32> %buf, i32 0, i32 0, i32 0)
  %e = extractelement <2 x i16> %v, i32 0
  ret i16 %e
}

attributes #0 = { "target-cpu"="gfx1100" }
