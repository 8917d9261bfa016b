; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %id) {
  %wave = lshr i32 %id, 5
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %wave)
  ret i32 %r
}
