target triple = "amdgcn-amd-amdhsa"

define i32 @example(ptr addrspace(1) %p) "target-cpu"="gfx1100" {
  %low = load i16, ptr addrspace(1) %p, align 1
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
