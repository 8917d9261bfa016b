target triple = "amdgcn-amd-amdhsa"

define i8 @example(i32 %x, i32 %y, i32 %k) "target-cpu"="gfx1100" {
  %t = alloca [8 x i8], align 8, addrspace(5)
  store i32 %x, ptr addrspace(5) %t, align 1
  %at4 = getelementptr i8, ptr addrspace(5) %t, i32 4
  store i32 %y, ptr addrspace(5) %at4, align 1
  %i0 = and i32 %k, 7
  %p0 = getelementptr i8, ptr addrspace(5) %t, i32 %i0
  %b0 = load i8, ptr addrspace(5) %p0
  ret i8 %b0
}
