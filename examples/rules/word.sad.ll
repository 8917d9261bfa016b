target triple = "amdgcn-amd-amdhsa"

define i32 @example(<4 x i8> %a, <4 x i8> %b) "target-cpu"="gfx1100" {
  %x = zext <4 x i8> %a to <4 x i32>
  %y = zext <4 x i8> %b to <4 x i32>
  %d = sub <4 x i32> %x, %y
  %terms = call <4 x i32> @llvm.abs(<4 x i32> %d, i1 true)
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %terms)
  ret i32 %r
}
