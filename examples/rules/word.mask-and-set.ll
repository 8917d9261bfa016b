target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %seed) "target-cpu"="gfx942" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 15728880
  %h1 = or i32 1677747200, %m1
  %all1 = xor i32 %h0, %h1
  %x1 = lshr i32 %x, 2
  %m2 = and i32 %x1, 983055
  %h2 = or i32 %m2, 1677747200
  %all2 = xor i32 %all1, %h2
  %m3 = and i32 %x1, 15728880
  %h3 = or i32 %m3, 1677747200
  %all3 = xor i32 %all2, %h3
  %x2 = lshr i32 %x, 4
  %m4 = and i32 %x2, 983055
  %h4 = or i32 %m4, 1677747200
  %all4 = xor i32 %all3, %h4
  %m5 = and i32 %x2, 15728880
  %h5 = or i32 %m5, 1677747200
  %r = xor i32 %all4, %h5
  ret i32 %r
}
