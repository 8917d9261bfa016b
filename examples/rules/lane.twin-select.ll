; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define float @f(i1 %c, float %a, float %b, i32 %address) {
  %a.bits = bitcast float %a to i32
  %b.bits = bitcast float %b to i32
  %bits = select i1 %c, i32 %a.bits, i32 %b.bits
  %word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %own = select i1 %c, float %a, float %b
  %moved = bitcast i32 %word to float
  %r = fadd float %own, %moved
  ret float %r
}
