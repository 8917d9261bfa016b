; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s
; DIFFERS @inverse: a wrong value in the result
; DIFFERS @widening: a wrong value in the result

;--- before.ll
; The inverse of olt is uge, not oge.
define i64 @inverse(float %a, float %b) {
  %c = fcmp olt float %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 32)
  ret i64 %r
}

; A signed comparison needs sext.
define i64 @widening(i8 %a, i8 %b) {
  %c = icmp slt i8 %a, %b
  %z = zext i1 %c to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}

;--- after.ll
define i64 @inverse(float %a, float %b) {
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float %a, float %b, i32 3)
  ret i64 %r
}

define i64 @widening(i8 %a, i8 %b) {
  %x = zext i8 %a to i16
  %y = zext i8 %b to i16
  %r = call i64 @llvm.amdgcn.icmp.i64.i16(i16 %x, i16 %y, i32 40)
  ret i64 %r
}
