; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @divergent_side: a wrong value in the result
; DIFFERS @half_before_gfx8: undefined behaviour: an instruction that the processor lacks

;--- before.ll
; The other side is not uniform.
define i32 @divergent_side(i32 %x, i32 %y) {
  %v = add i32 %x, %y
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  ret i32 %r
}

define float @half_before_gfx8(half %x) "target-cpu"="gfx700" {
  %v = fpext half %x to float
  %r = call float @llvm.amdgcn.readfirstlane(float %v)
  ret float %r
}

;--- after.ll
define i32 @divergent_side(i32 %x, i32 %y) {
  %v = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %r = add i32 %v, %y
  ret i32 %r
}

define float @half_before_gfx8(half %x) "target-cpu"="gfx700" {
  %v = call half @llvm.amdgcn.readfirstlane(half %x)
  %r = fpext half %v to float
  ret float %r
}
