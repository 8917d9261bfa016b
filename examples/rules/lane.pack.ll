target triple = "amdgcn-amd-amdhsa"

define i16 @two_halves(i16 %a, i16 %b, i32 %address) "target-cpu"="gfx1100" {
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide)
  %x = trunc i32 %x.word to i16
  %y.wide = zext i16 %b to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide)
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}
