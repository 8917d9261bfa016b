; RUN: %fold -mcpu=gfx1100 --only=scalar.wave-id --assume=wave-aligned %s | FileCheck %s --check-prefixes=CHECK,ALIGNED,WAVE32
; RUN: %fold -mcpu=gfx942 --only=scalar.wave-id --assume=wave-aligned %s | FileCheck %s --check-prefixes=CHECK,ALIGNED,WAVE64
; RUN: %fold -mcpu=gfx1100 --only=scalar.wave-id %s | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: wavefold -mcpu=gfx1100 --assume=wave-aligned %s -o %t.ll
; RUN: wavefold check -mcpu=gfx1100 --assume=wave-aligned --machine --llc=llc %s %t.ll

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @row(
; ALIGNED: call range(i32 0, 1024) i32 @llvm.amdgcn.readfirstlane.i32(i32 %id)
; PLAIN-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @row(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %id = call i32 @llvm.amdgcn.workitem.id.y()
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %r = add i32 %sum, %tid
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @shifted(
; ALIGNED: readfirstlane.i32(i32 %tid)
; PLAIN-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @shifted(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %id = lshr i32 %tid, 6
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %r = add i32 %sum, %tid
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @half_a_wave(
; WAVE32: readfirstlane
; WAVE64-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @half_a_wave(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %id = lshr i32 %tid, 5
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %r = add i32 %sum, %tid
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @masked(
; ALIGNED: readfirstlane.i32(i32 %low)
; PLAIN-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @masked(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %low = and i32 %tid, 127
  %id = udiv i32 %low, 64
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %r = add i32 %sum, %tid
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @whole_waves_added(
; ALIGNED: readfirstlane.i32(i32 %global)
; PLAIN-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @whole_waves_added(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %start = shl i32 %u, 6
  %global = add i32 %start, %tid
  %id = and i32 %global, 960
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %r = add i32 %sum, %tid
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @anything_added(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @anything_added(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %global = add i32 %u, %tid
  %id = and i32 %global, 960
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %r = add i32 %sum, %tid
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @does_not_pay(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @does_not_pay(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %id = call i32 @llvm.amdgcn.workitem.id.y()
  %sum = mul i32 %id, %u
  %r = add i32 %sum, %tid
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; Only what pays is rewritten.
; CHECK-LABEL: @one_of_two(
; ALIGNED: readfirstlane.i32(i32 %id)
; CHECK-NOT: readfirstlane
; CHECK: mul i32 %z, %u
define amdgpu_kernel void @one_of_two(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %id = call i32 @llvm.amdgcn.workitem.id.y()
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %plane = mul i32 %z, %u
  %own = add i32 %plane, %tid
  %r = add i32 %sum, %own
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @descriptor(
; ALIGNED: readfirstlane.i32(i32 %tid)
; PLAIN-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @descriptor(ptr addrspace(1) %out, <4 x i32> %buffer) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %offset = and i32 %tid, -64
  %lane = shl i32 %tid, 2
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %lane, i32 %offset, i32 0)
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @loop_over_rows(
; ALIGNED: readfirstlane.i32(i32 %tid)
; PLAIN-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @loop_over_rows(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %first = lshr i32 %tid, 6
  br label %loop
loop:
  %id = phi i32 [ %first, %entry ], [ %next, %loop ]
  %total = phi i32 [ %tid, %entry ], [ %r, %loop ]
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %r = add i32 %total, %sum
  %next = add i32 %id, 8
  %more = icmp ult i32 %next, 20
  br i1 %more, label %loop, label %done
done:
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; GlobalISel would keep the phi in a scalar register.
; CHECK-LABEL: @joins_divergent_branch(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @joins_divergent_branch(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %id = call i32 @llvm.amdgcn.workitem.id.y()
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %c = icmp ult i32 %tid, %u
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %r = phi i32 [ %sum, %then ], [ 4, %entry ]
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @known_to_back_end(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @known_to_back_end(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) "amdgpu-flat-work-group-size"="256,256" !reqd_work_group_size !{i32 256, i32 1, i32 1} {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %id = lshr i32 %tid, 6
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %r = add i32 %sum, %tid
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @proved(
; CHECK: readfirstlane
define amdgpu_kernel void @proved(ptr addrspace(1) %out, ptr addrspace(4) %rows, i32 %u) "uniform-work-group-size"="true" "amdgpu-flat-work-group-size"="256,256" !reqd_work_group_size !{i32 64, i32 4, i32 1} {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %id = call i32 @llvm.amdgcn.workitem.id.y()
  %wide = zext i32 %id to i64
  %p = getelementptr <16 x i32>, ptr addrspace(4) %rows, i64 %wide
  %row = load <16 x i32>, ptr addrspace(4) %p, align 4
  %sum = call i32 @llvm.vector.reduce.xor.v16i32(<16 x i32> %row)
  %r = add i32 %sum, %tid
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
