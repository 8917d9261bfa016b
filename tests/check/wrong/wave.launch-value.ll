; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s
; DIFFERS @f: a wrong value in the result

;--- before.ll
; One arm asks for another axis.
define i32 @f(i1 %c, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = call i32 @llvm.amdgcn.workgroup.id.x()
  store i32 %a, ptr addrspace(1) %p
  br label %join
else:
  %b = call i32 @llvm.amdgcn.workgroup.id.y()
  br label %join
join:
  %r = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %r
}

;--- after.ll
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
