; RUN: %python %tools/run_case.py %s
; why: With no known processor only rules that hold everywhere may run. gfx12 gives min(x, y) here (RDNA4 guide, V_MED3_NUM_F32), and older processors in IEEE mode give y.
; deny: ret float %y
target triple = "amdgcn-amd-amdhsa"

define float @f(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x7FF4000000000000, float %x, float %y)
  ret float %r
}
