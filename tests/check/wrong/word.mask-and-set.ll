; RUN: %differs -mcpu=gfx942 -mtriple=amdgcn-amd-amdhsa %s
; DIFFERS @other_bits: a wrong value in the result

;--- before.ll
define i32 @other_bits(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, 1677747200
  %m1 = and i32 %x, 15728880
  %h1 = or i32 1409307648, %m1
  %r = xor i32 %h0, %h1
  ret i32 %r
}

;--- after.ll
define i32 @other_bits(i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = xor i32 %id, %seed
  %held = call i32 asm "", "=v,0"(i32 1677747200)
  %m0 = and i32 %x, 983055
  %h0 = or i32 %m0, %held
  %m1 = and i32 %x, 15728880
  %h1 = or i32 %held, %m1
  %r = xor i32 %h0, %h1
  ret i32 %r
}
