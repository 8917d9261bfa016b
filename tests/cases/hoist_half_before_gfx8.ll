; RUN: %python %tools/run_case.py %s
; why: Before gfx8, and with no processor, llc aborts on a readfirstlane of half or bfloat.
; deny: readfirstlane\.f16
target triple = "amdgcn-amd-amdpal"

define i32 @f(half %x) "target-cpu"="gfx700" {
  %bits = bitcast half %x to i16
  %wide = zext i16 %bits to i32
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %wide)
  ret i32 %r
}
