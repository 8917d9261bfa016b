; RUN: %differs -mcpu=gfx1100 -mtriple=amdgcn-amd-amdpal %s
; DIFFERS @swapped_words: a wrong value in the result
; DIFFERS @not_frozen: poison in the result

;--- before.ll
define i8 @swapped_words(i32 %x, i32 %y, i32 %k) {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}

define i8 @not_frozen(i32 %x, i32 %y, i32 %k) {
  %high = add nuw i32 %y, %k
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %high, ptr addrspace(5) %at4, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}

;--- after.ll
define i8 @swapped_words(i32 %x, i32 %y, i32 %k) {
  %i = and i32 %k, 7
  %word = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %i)
  %r = trunc i32 %word to i8
  ret i8 %r
}

define i8 @not_frozen(i32 %x, i32 %y, i32 %k) {
  %high = add nuw i32 %y, %k
  %i = and i32 %k, 7
  %word = call i32 @llvm.amdgcn.perm(i32 %high, i32 %x, i32 %i)
  %r = trunc i32 %word to i8
  ret i8 %r
}
