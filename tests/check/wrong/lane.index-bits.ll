; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s
; DIFFERS @six_bits: a wrong value in the result

;--- before.ll
; Wave64 reads a sixth bit.
define i32 @six_bits(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 35)
  ret i32 %r
}

;--- after.ll
define i32 @six_bits(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 3)
  ret i32 %r
}
