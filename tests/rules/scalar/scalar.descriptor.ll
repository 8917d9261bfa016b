; RUN: %fold -mcpu=gfx942 %s | FileCheck %s --check-prefixes=CHECK,VECTOR
; RUN: %fold -mcpu=gfx1201 %s | FileCheck %s --check-prefixes=CHECK,SCALAR
; RUN: wavefold -mcpu=gfx1100 %s -o %t.ll
; RUN: wavefold check -mcpu=gfx1100 --machine --llc=llc %s %t.ll

; No loop is left, not even after another -O3.
; RUN: opt -O3 -mcpu=gfx1100 %t.ll | llc -mcpu=gfx1100 | FileCheck %s --check-prefix=CODE
; CODE-LABEL: {{^}}converted:
; CODE-NOT: s_cbranch_execnz
; CODE-LABEL: {{^}}divergent:
; CODE: s_cbranch_execnz

target triple = "amdgcn-amd-amdhsa"

; gfx12 has scalar floats.
; CHECK-LABEL: @converted(
; VECTOR: asm "", "=v,0"(float %product)
; VECTOR-NEXT: readfirstlane
; SCALAR-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @converted(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %product = fmul float %scale, 3.0
  %v = bitcast float %product to i32
  %offset = and i32 %v, 252
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @quotient(
; CHECK: readfirstlane
define amdgpu_kernel void @quotient(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %quotient = fdiv float %scale, 3.0
  %v = bitcast float %quotient to i32
  %offset = and i32 %v, 252
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; A load that may yet be scalar gets no guard.
; CHECK-LABEL: @after_store(
; CHECK: readfirstlane.i32(i32 %v)
define amdgpu_kernel void @after_store(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %word = getelementptr i32, ptr addrspace(1) %out, i32 4096
  store i32 0, ptr addrspace(1) %slot
  %v = load i32, ptr addrspace(1) %word
  %offset = and i32 %v, 252
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @byte(
; VECTOR: asm "", "=v,0"(i32 %v)
; SCALAR-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @byte(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %word = getelementptr i32, ptr addrspace(1) %out, i32 4096
  %byte = load i8, ptr addrspace(1) %word
  %v = zext i8 %byte to i32
  %offset = and i32 %v, 252
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @in_resource(
; VECTOR: readfirstlane
; SCALAR-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @in_resource(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %product = fmul float %scale, 3.0
  %v = bitcast float %product to i32
  %offset = and i32 %v, 252
  %resized = insertelement <4 x i32> %buffer, i32 %offset, i32 2
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %resized, i32 %lane, i32 0, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @divergent(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @divergent(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %own = uitofp i32 %tid to float
  %product = fmul float %scale, %own
  %v = bitcast float %product to i32
  %offset = and i32 %v, 252
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; The loop would stay.
; CHECK-LABEL: @partly_divergent(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @partly_divergent(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %product = fmul float %scale, 3.0
  %v = bitcast float %product to i32
  %offset = and i32 %v, 252
  %own = shl i32 %tid, 2
  %sum = add i32 %offset, %own
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %sum, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @scalar_load(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @scalar_load(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %word = getelementptr i32, ptr addrspace(1) %out, i32 4096
  %v = load i32, ptr addrspace(1) %word
  %offset = and i32 %v, 252
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; The back end reads the lane itself.
; CHECK-LABEL: @integer_division(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @integer_division(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %divisor = or i32 %u, 1
  %v = udiv i32 1000, %divisor
  %offset = and i32 %v, 252
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; GlobalISel would keep the phi in a scalar register.
; CHECK-LABEL: @joins_divergent_branch(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @joins_divergent_branch(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %u, float %scale) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %product = fmul float %scale, 3.0
  %v = bitcast float %product to i32
  %offset = and i32 %v, 252
  %c = icmp ult i32 %tid, %u
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %joined = phi i32 [ %offset, %then ], [ 4, %entry ]
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %offset, i32 0)
  %sum = add i32 %r, %joined
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}
