target triple = "amdgcn-amd-amdhsa"

define i32 @example(<4 x i8> %a, <4 x i8> %b) "target-cpu"="gfx942" {
  %x = sext <4 x i8> %a to <4 x i32>
  %y = sext <4 x i8> %b to <4 x i32>
  %terms = mul <4 x i32> %x, %y
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %terms)
  ret i32 %r
}
