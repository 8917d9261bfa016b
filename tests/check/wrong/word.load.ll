; RUN: %differs -mcpu=gfx942 -mtriple=amdgcn-amd-amdhsa %s
; DIFFERS @past_a_store: a wrong value in the result

;--- before.ll
define i32 @past_a_store(ptr addrspace(1) %p) {
  %low = load i16, ptr addrspace(1) %p, align 1
  store i8 7, ptr addrspace(1) %p
  %at = getelementptr i8, ptr addrspace(1) %p, i64 2
  %high = load <2 x i8>, ptr addrspace(1) %at, align 1
  %wide = zext i16 %low to i32
  %pair = zext <2 x i8> %high to <2 x i32>
  %placed = shl <2 x i32> %pair, <i32 16, i32 24>
  %third = extractelement <2 x i32> %placed, i64 0
  %fourth = extractelement <2 x i32> %placed, i64 1
  %three = or i32 %third, %wide
  %r = or i32 %three, %fourth
  ret i32 %r
}

;--- after.ll
define i32 @past_a_store(ptr addrspace(1) %p) {
  store i8 7, ptr addrspace(1) %p
  %r = load i32, ptr addrspace(1) %p, align 1
  ret i32 %r
}
