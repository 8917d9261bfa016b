; flags: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i1 %c, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = call i32 @llvm.amdgcn.workgroup.id.x()
  store i32 %a, ptr addrspace(1) %p
  br label %join
else:
  %b = call i32 @llvm.amdgcn.workgroup.id.x()
  br label %join
join:
  %r = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %r
}
