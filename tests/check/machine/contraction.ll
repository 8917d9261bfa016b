; A back end may fuse a product into a sum if both have `contract`, and only then.
; RUN: split-file %s %t
; DEFINE: %{check} = wavefold check --machine -mcpu=gfx1100 --run-unchanged
; RUN: %{check} %t/fused.ll %t/fused.ll | FileCheck %s --check-prefix=FUSED
; FUSED-COUNT-4: same ({{[0-9]+}} trials, and {{[0-9]+}} of the machine code

; This back end compiles other IR than it is given, by the sed script in its environment.
; RUN: chmod +x %t/llc
; DEFINE: %{wrong} = not %{check} --llc=%t/llc
; RUN: sed 's/fmul contract/fmul/' %t/fused.ll > %t/strict.ll
; RUN: env EDIT='s/fmul /fmul contract /' %{wrong} %t/strict.ll %t/strict.ll \
; RUN:     | FileCheck %s --check-prefix=WRONG
; RUN: env EDIT='s/fsub /fadd /' %{wrong} %t/fused.ll %t/fused.ll | FileCheck %s --check-prefix=WRONG
; WRONG: @cancels: differs as machine code
; WRONG: @low_bits: differs as machine code
; WRONG: @beside_nan: differs as machine code

; The witness shows the element that is wrong, not the poison beside it.
; RUN: env EDIT='s/i8 3/i8 4/' %{wrong} %t/poison.ll %t/poison.ll | FileCheck %s --check-prefix=POISON
; POISON: before: 768(open:0xff), from store <2 x i8>

;--- llc
#!/bin/sh
sed "$EDIT" | llc "$@"

;--- fused.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @cancels(ptr addrspace(1) %p, double %a, double %b) {
  %rounded = fmul double %a, %b
  %hidden = call double asm "", "=v,0"(double %rounded)
  %copy = call double asm "", "=v,0"(double %a)
  %product = fmul contract double %copy, %b
  %r = fsub contract double %hidden, %product
  store double %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @low_bits(ptr addrspace(1) %p, i16 %n) {
  %a = uitofp i16 %n to float
  %near = fmul float %a, 0x3FF1999000000000
  %hidden = call float asm "", "=v,0"(float %near)
  %product = fmul contract float %a, 0x3FF19999A0000000
  %negated = fneg float %product
  %minus = fneg float %hidden
  %r = fsub contract float %negated, %minus
  %bits = bitcast float %r to i32
  %low = trunc i32 %bits to i8
  store i8 %low, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @beside_nan(ptr addrspace(1) %p, <2 x half> %a, <2 x half> %b, half %c) {
  %addend = insertelement <2 x half> <half 0.0, half 0xH7E01>, half %c, i32 0
  %hidden = call <2 x half> asm "", "=v,0"(<2 x half> %addend)
  %product = fmul contract <2 x half> %a, %b
  %r = fsub contract <2 x half> %product, %hidden
  store <2 x half> %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @quotient_beside_nan(ptr addrspace(1) %p, i8 %n, i8 %d) {
  %a = uitofp i8 %n to half
  %odd = or i8 %d, 1
  %b = uitofp i8 %odd to half
  %dividend = insertelement <2 x half> <half 0.0, half 0xH7E01>, half %a, i32 0
  %divisor = insertelement <2 x half> <half 1.0, half 1.0>, half %b, i32 0
  %hidden = call <2 x half> asm "", "=v,0"(<2 x half> %dividend)
  %r = fdiv afn arcp <2 x half> %hidden, %divisor
  store <2 x half> %r, ptr addrspace(1) %p
  ret void
}

;--- poison.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @half_poison(ptr addrspace(1) %p) {
  store <2 x i8> <i8 poison, i8 3>, ptr addrspace(1) %p
  ret void
}
