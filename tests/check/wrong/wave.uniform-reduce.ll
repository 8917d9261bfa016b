; REQUIRES: llvm-22
; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @whole_wave: a wrong value in the result

;--- before.ll
; Only active lanes count.
define i32 @whole_wave(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.wave.reduce.add(i32 %u, i32 0)
  ret i32 %r
}

;--- after.ll
define i32 @whole_wave(i32 %x, i32 inreg %u) {
  %r = mul i32 %u, 32
  ret i32 %r
}
