; `wavefold run`: arguments, buffers, launches, traces and counts.

; RUN: wavefold run --function=scale --block=4 --grid=2 --arg='f32[8]=iota' --arg=1.5 %s | FileCheck %s --check-prefix=SCALE
; SCALE:      %data = f32[8]
; SCALE-NEXT:   0 1.5 3 4.5 6 7.5 9 10.5

; RUN: echo '4 -0 inf' > %t.txt
; RUN: wavefold run --function=scale --block=4 --arg='f32[4]=@%t.txt' --arg=0x40000000 %s | FileCheck %s --check-prefix=FILE
; FILE: 8 -0 inf 8

; RUN: wavefold run --function=scale --block=5 --arg='f32[4]' %s > %t.out && exit 1 || test $? = 3
; RUN: FileCheck %s --check-prefix=OUTSIDE < %t.out
; OUTSIDE: undefined behaviour in thread 4: an access outside its object, at %old = load

; RUN: wavefold run --function=swap --lanes=0x7 --arg=10,20,30,40 --trace %s | FileCheck %s --check-prefix=SWAP
; SWAP:      @swap: gfx1100, wave32, active lanes 0x7
; SWAP:      wave 0 [0x7] %r = call i32 @llvm.amdgcn.update.dpp
; SWAP-NEXT:   0: 20 1: 10 2: -1
; SWAP:      thread 2: the result = -1
; SWAP:      register shuffles: 1 by waves, 3 by lanes

; RUN: wavefold run --function=pair --lanes=1 --arg='<3, 4>' %s | FileCheck %s --check-prefix=PAIR
; PAIR:      the result[0] = 4
; PAIR-NEXT: the result[1] = poison

; RUN: rm -f %t.errors
; RUN: wavefold run %s --function=nothing 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --arg='f24[4]' 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --arg='f32[2]=1,2,3' 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --arg='f32[99999999999]' 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --arg='f32[4]=@%t.missing' 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --arg=_ --arg=1,2 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --arg=_ --arg=1 --arg=2 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --function=swap --arg=4294967296 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --function=pair --arg='<1' 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --block=64,32 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold run %s --grid=0 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold check %s %s --block=8,,2 2>> %t.errors && exit 1 || test $? = 2
; RUN: wavefold %s --block=64 2>> %t.errors && exit 1 || test $? = 2
; RUN: FileCheck %s --check-prefix=ERROR < %t.errors
; ERROR:      the module does not define @nothing
; ERROR-NEXT: argument 1: 'f24' is no element type
; ERROR-NEXT: argument 1: '1,2,3' has too many values
; ERROR-NEXT: larger than 2 MiB
; ERROR-NEXT: cannot read
; ERROR-NEXT: argument 2: '1,2' differs between threads, but the parameter is uniform
; ERROR-NEXT: 3 arguments were given, but @scale takes 2
; ERROR-NEXT: '4294967296' does not fit its type
; ERROR-NEXT: '<1' is not a list of 2 values
; ERROR-NEXT: a block has at most 1024 threads, but --block=
; ERROR-NEXT: --grid takes X, X,Y or X,Y,Z
; ERROR-NEXT: --block takes X, X,Y or X,Y,Z, each from 1 to 65535, not '8,,2'
; ERROR-NEXT: --block needs --check

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @scale(ptr addrspace(1) %data, float %factor) #0 {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %arguments, i64 12
  %short = load i16, ptr addrspace(4) %field
  %size = zext i16 %short to i32
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, %size
  %index = add i32 %first, %item
  %at = getelementptr float, ptr addrspace(1) %data, i32 %index
  %old = load float, ptr addrspace(1) %at
  %new = fmul float %old, %factor
  store float %new, ptr addrspace(1) %at
  ret void
}

define i32 @swap(i32 %v) #0 {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 177, i32 15, i32 15, i1 false)
  ret i32 %r
}

define <2 x i32> @pair(<2 x i32> %v) #0 {
  %r = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> <i32 1, i32 poison>
  ret <2 x i32> %r
}

attributes #0 = { "target-cpu"="gfx1100" }
