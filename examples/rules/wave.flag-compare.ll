; flags: -mcpu=gfx942
target triple = "amdgcn-amd-amdhsa"

define i1 @f(float %a, i32 %x) {
  %c = fcmp ogt float %a, 0.0
  %flag = zext i1 %c to i32
  %bit = and i32 %x, 1
  %r = icmp eq i32 %bit, %flag
  ret i1 %r
}
