; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @same(
; CHECK: %r = call i32 @llvm.amdgcn.workgroup.id.x()
define i32 @same(i1 %c, ptr addrspace(1) %p) {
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

; CHECK-LABEL: @other_axis(
; CHECK: %r = phi
define i32 @other_axis(i1 %c, ptr addrspace(1) %p) {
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

; CHECK-LABEL: @no_query(
; CHECK: %r = phi
define i32 @no_query(i1 %c, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = call i32 @llvm.amdgcn.workgroup.id.x()
  store i32 %a, ptr addrspace(1) %p
  br label %join
else:
  %b = load i32, ptr addrspace(1) %p
  br label %join
join:
  %r = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %r
}
