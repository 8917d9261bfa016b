; RUN: %expand %s > %t.ll
; RUN: wavefold -mcpu=gfx900 --remarks %t.ll -o /dev/null 2>&1 | FileCheck %s
; RUN: wavefold --remarks %t.ll -o /dev/null 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; CHECK: applied: lane.shuffle: ds.bpermute becomes DPP quad_perm:[1,0,3,2] {{.*}}@selected)
; CHECK: declined: lane.shuffle: needs --assume=wave-aligned {{.*}}@thread_id)
; CHECK: declined: lane.shuffle: needs --assume=full-waves {{.*}}@relay)
; CHECK: declined: lane.shuffle: needs --assume=active-sources {{.*}}@one_source)
; CHECK: declined: lane.broadcast: needs --assume=wave-aligned {{.*}}@kernel)
; CHECK: declined: lane.shuffle: the index depends on more than the lane id {{.*}}@gather)
; No assumption helps a single step, so none is named.
; CHECK: declined: lane.shuffle: gfx900 has no cheaper moves for this lane map (%word32 in @one_step)
; The shuffle at 16 has become a swizzle, which is in LDS too.
; CHECK-COUNT-2: declined: lane.shuffle: needs --assume=reassoc,wave-aligned {{.*}}@sum)
; CHECK: declined: lane.shuffle: gfx900 has no cheaper moves for this lane map than ds.swizzle, through LDS (in @swizzles) [2 times]
; UNKNOWN: declined: lane.shuffle: the wave size is unknown

target triple = "amdgcn--"

define i32 @selected(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = xor i32 %lane, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

define i32 @thread_id(i32 %v) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = xor i32 %id, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

define i32 @relay(i32 %v) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %next = add i32 %lane, 2
  %index = and i32 %next, 63
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

define i32 @one_source(i32 %v) "target-cpu"="gfx1201" "target-features"="+wavefrontsize64" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index = or i32 %lane, 63
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %p, i32 %address) "target-cpu"="gfx1100" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define i32 @gather(i32 %v) {
  %index = add i32 %v, 1
  %address = shl i32 %index, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

define float @one_step(float %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %x to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = fadd float %x, %moved32
  ret float %sum32
}

define amdgpu_kernel void @sum(ptr addrspace(5) %p) {
  %x = load float, ptr addrspace(5) %p
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = xor(float $last, $d)
  %sum$d = fadd float $last, %moved$d
#end
  store float %sum1, ptr addrspace(5) %p
  ret void
}

define i32 @swizzles(i32 %x, i32 %y) {
  %1 = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 16415)
  %2 = call i32 @llvm.amdgcn.ds.swizzle(i32 %y, i32 16415)
  %r = mul i32 %1, %2
  ret i32 %r
}
