; RUN: %fold -mcpu=gfx1100 --assume=wave-aligned %s | FileCheck %s
; RUN: %fold -mcpu=gfx1100 %s | FileCheck %s --check-prefix=DEFAULT
; Where wave-aligned proves that every lane is active. A shuffle of one lane shows it: only then does
; it become a plain readlane.

; DEFAULT-NOT: readlane
; DEFAULT-LABEL: @proved_without_a_promise(
; DEFAULT: readlane
; DEFAULT-LABEL: @edge_groups_may_be_smaller(
; DEFAULT-NOT: call i32 @llvm.amdgcn.readlane

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @at_the_start(
; CHECK: readlane
define amdgpu_kernel void @at_the_start(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  ret void
}

; Its caller may be in a divergent branch.
; CHECK-LABEL: @not_a_kernel(
; CHECK-NOT: readlane
define void @not_a_kernel(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @uniform_branch(
; CHECK: readlane
define amdgpu_kernel void @uniform_branch(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %c = icmp ugt i32 %n, 2
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @divergent_branch(
; CHECK-NOT: readlane
define amdgpu_kernel void @divergent_branch(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %c = icmp ult i32 %x, %n
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @after_a_join(
; CHECK: readlane
define amdgpu_kernel void @after_a_join(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %c = icmp ult i32 %x, %n
  br i1 %c, label %then, label %join
then:
  store i32 0, ptr addrspace(1) %at
  br label %join
join:
  %d = icmp ugt i32 %n, 2
  br i1 %d, label %inner, label %end
inner:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @uniform_inside_divergent(
; CHECK-NOT: readlane
define amdgpu_kernel void @uniform_inside_divergent(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %c = icmp ult i32 %x, %n
  br i1 %c, label %then, label %end
then:
  %d = icmp ugt i32 %n, 2
  br i1 %d, label %inner, label %end
inner:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @uniform_loop(
; CHECK: readlane
define amdgpu_kernel void @uniform_loop(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %last = and i32 %n, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %c = icmp ult i32 %i, %last
  br i1 %c, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @divergent_loop(
; CHECK-NOT: readlane
define amdgpu_kernel void @divergent_loop(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %last = and i32 %x, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %c = icmp ult i32 %i, %last
  br i1 %c, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @after_a_divergent_loop(
; CHECK: readlane
define amdgpu_kernel void @after_a_divergent_loop(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %last = and i32 %x, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %c = icmp ult i32 %i, %last
  br i1 %c, label %loop, label %end
end:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @row(
; CHECK: readlane
define amdgpu_kernel void @row(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %c = icmp eq i32 %y, 0
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @wave_number(
; CHECK: readlane
define amdgpu_kernel void @wave_number(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %wave = lshr i32 %x, 5
  %c = icmp eq i32 %wave, 0
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @half_wave_number(
; CHECK-NOT: readlane
define amdgpu_kernel void @half_wave_number(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %half = lshr i32 %x, 4
  %c = icmp eq i32 %half, 0
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @first_waves(
; CHECK: readlane
define amdgpu_kernel void @first_waves(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %c = icmp ult i32 %x, 64
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @first_threads(
; CHECK-NOT: readlane
define amdgpu_kernel void @first_threads(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %c = icmp ult i32 %x, 48
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @later_waves(
; CHECK: readlane
define amdgpu_kernel void @later_waves(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %c = icmp ugt i32 %x, 31
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @later_threads(
; CHECK-NOT: readlane
define amdgpu_kernel void @later_threads(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %c = icmp ugt i32 %x, 32
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; (blockIdx.x * blockDim.x + threadIdx.x) / 32 < n
; CHECK-LABEL: @wave_of_the_grid(
; CHECK: readlane
define amdgpu_kernel void @wave_of_the_grid(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %arguments, i64 12
  %short = load i16, ptr addrspace(4) %field
  %size = zext i16 %short to i32
  %block = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %block, %size
  %id = add i32 %first, %x
  %wave = lshr i32 %id, 5
  %c = icmp ult i32 %wave, %n
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; The same with blockDim.y.
; CHECK-LABEL: @by_another_size(
; CHECK-NOT: readlane
define amdgpu_kernel void @by_another_size(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %arguments, i64 14
  %short = load i16, ptr addrspace(4) %field
  %size = zext i16 %short to i32
  %block = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %block, %size
  %id = add i32 %first, %x
  %wave = lshr i32 %id, 5
  %c = icmp ult i32 %wave, %n
  br i1 %c, label %then, label %end
then:
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; CHECK-LABEL: @proved_without_a_promise(
; CHECK: readlane
define amdgpu_kernel void @proved_without_a_promise(ptr addrspace(1) %p, i32 %n) "uniform-work-group-size"="true" "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @edge_groups_may_be_smaller(
; CHECK: readlane
define amdgpu_kernel void @edge_groups_may_be_smaller(ptr addrspace(1) %p, i32 %n) "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %x
  %v = add i32 %x, 7
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 124, i32 %v)
  store i32 %s, ptr addrspace(1) %at
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
