; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @other_element: a wrong value in the result

;--- before.ll
; The span does not start at element 0.
define i32 @other_element(<4 x i32> %v) {
  %r = call <4 x i32> @llvm.amdgcn.readfirstlane(<4 x i32> %v)
  %z = extractelement <4 x i32> %r, i32 2
  ret i32 %z
}

;--- after.ll
define i32 @other_element(<4 x i32> %v) {
  %z = extractelement <4 x i32> %v, i32 0
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %z)
  ret i32 %r
}
