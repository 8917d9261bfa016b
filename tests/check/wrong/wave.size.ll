; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @default: a wrong value in the result

;--- before.ll
; gfx11 runs wave32 unless told otherwise.
define i32 @default() {
  %r = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %r
}

;--- after.ll
define i32 @default() {
  ret i32 64
}
