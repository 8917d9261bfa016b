target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %x, i32 %y, i32 %k, i32 %l) "target-cpu"="gfx1100" {
  %a = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %k)
  %b = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %l)
  %s0 = lshr i32 %a, 8
  %b0 = trunc i32 %s0 to i8
  %w0 = zext i8 %b0 to i32
  %b1 = trunc i32 %b to i8
  %w1 = zext i8 %b1 to i32
  %v1 = shl i32 %w1, 8
  %r = or i32 %w0, %v1
  ret i32 %r
}
