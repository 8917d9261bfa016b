; flags: -mcpu=gfx900
target triple = "amdgcn-amd-amdhsa"

define i64 @f(float %a, float %b) {
  %less = fcmp olt float %a, %b
  %z = zext i1 %less to i32
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33)
  ret i64 %r
}
