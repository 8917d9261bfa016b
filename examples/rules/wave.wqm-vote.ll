; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i1 @f() {
  %r = call i1 @llvm.amdgcn.wqm.vote(i1 true)
  ret i1 %r
}
