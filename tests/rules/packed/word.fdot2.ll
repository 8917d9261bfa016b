; RUN: %fold --only=word.fdot2 -mcpu=gfx942 %s | FileCheck %s
; RUN: %fold --only=word.fdot2 -mcpu=gfx906 %s
; RUN: wavefold --only=word.fdot2 -mcpu=gfx900 %s -o - | not grep amdgcn.fdot2
; RUN: wavefold --only=word.fdot2 -mcpu=gfx1100 %s -o - | not grep amdgcn.fdot2
; The modes are spelled otherwise from LLVM 23 on, whose reader of text ignores these.
; UNSUPPORTED: llvm-23
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @chain(
; CHECK: %r = call float @llvm.amdgcn.fdot2(<2 x half> %{{.*}}, float %c, i1 false)
; CHECK-NEXT: ret
define float @chain(<2 x half> %a, <2 x half> %b, float %c) #0 {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r.0 = fadd reassoc contract float %c, %t0
  %r = fadd reassoc contract float %r.0, %t1
  ret float %r
}

; CHECK-LABEL: @pair_alone(
; CHECK: float -0.000000e+00, i1 false)
define float @pair_alone(<2 x half> %a, <2 x half> %b, float %c) #0 {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r = fadd reassoc contract float %t0, %t1
  ret float %r
}

; CHECK-LABEL: @constant_weights(
; CHECK: fdot2({{.*}}<half 0xH3C00, half 0xH4000>
define float @constant_weights(<2 x half> %a, float %c) #0 {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> <half 1.0, half 2.0>, i32 0
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> <half 1.0, half 2.0>, i32 1
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r.0 = fadd reassoc contract float %c, %t0
  %r = fadd reassoc contract float %r.0, %t1
  ret float %r
}

; CHECK-LABEL: @near_miss_fixed_order(
; CHECK-NOT: amdgcn.fdot2
; CHECK: {{^}}declare
define float @near_miss_fixed_order(<2 x half> %a, <2 x half> %b, float %c) #0 {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r.0 = fadd contract float %c, %t0
  %r = fadd contract float %r.0, %t1
  ret float %r
}

define float @near_miss_rounded_products(<2 x half> %a, <2 x half> %b, float %c) #0 {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul float %x1, %y1
  %r.0 = fadd reassoc contract float %c, %t0
  %r = fadd reassoc contract float %r.0, %t1
  ret float %r
}

define float @near_miss_crossed(<2 x half> %a, <2 x half> %b, float %c) #0 {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 1
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 0
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r.0 = fadd reassoc contract float %c, %t0
  %r = fadd reassoc contract float %r.0, %t1
  ret float %r
}

define float @near_miss_bfloat(<2 x bfloat> %a, <2 x bfloat> %b, float %c) #0 {
  %a0 = extractelement <2 x bfloat> %a, i32 0
  %b0 = extractelement <2 x bfloat> %b, i32 0
  %x0 = fpext bfloat %a0 to float
  %y0 = fpext bfloat %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x bfloat> %a, i32 1
  %b1 = extractelement <2 x bfloat> %b, i32 1
  %x1 = fpext bfloat %a1 to float
  %y1 = fpext bfloat %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r.0 = fadd reassoc contract float %c, %t0
  %r = fadd reassoc contract float %r.0, %t1
  ret float %r
}

define float @near_miss_uniform(<2 x half> inreg %a, <2 x half> inreg %b, float inreg %c) #0 {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r.0 = fadd reassoc contract float %c, %t0
  %r = fadd reassoc contract float %r.0, %t1
  ret float %r
}

define float @near_miss_keeps_halves(<2 x half> %a, <2 x half> %b, float %c) #1 {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r.0 = fadd reassoc contract float %c, %t0
  %r = fadd reassoc contract float %r.0, %t1
  ret float %r
}

define float @near_miss_keeps_floats(<2 x half> %a, <2 x half> %b, float %c) #2 {
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %t0 = fmul contract float %y0, %x0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %t1 = fmul contract float %x1, %y1
  %r.0 = fadd reassoc contract float %c, %t0
  %r = fadd reassoc contract float %r.0, %t1
  ret float %r
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
attributes #1 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
attributes #2 = { "denormal-fp-math"="preserve-sign,preserve-sign" "denormal-fp-math-f32"="ieee,ieee" }
