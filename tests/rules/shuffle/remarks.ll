; RUN: wavefold -mcpu=gfx900 --remarks %s -o /dev/null 2>&1 | FileCheck %s
; RUN: wavefold --remarks %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; CHECK: applied: lane.shuffle: ds.bpermute becomes DPP quad_perm:[1,0,3,2] {{.*}}@selected)
; CHECK: declined: lane.shuffle: needs --assume=wave-aligned {{.*}}@thread_id)
; CHECK: declined: lane.shuffle: needs --assume=full-waves {{.*}}@relay)
; CHECK: declined: lane.shuffle: needs --assume=active-sources {{.*}}@one_source)
; CHECK: declined: lane.broadcast: needs --assume=wave-aligned {{.*}}@kernel)
; CHECK: declined: lane.shuffle: the index depends on more than the lane id {{.*}}@gather)
; CHECK: declined: lane.shuffle: gfx900 has no cheaper moves {{.*}}--assume=active-sources,reassoc{{.*}}@sum)
; CHECK: declined: lane.shuffle: gfx900 has no cheaper moves {{.*}}--assume=wave-aligned,reassoc{{.*}}@sum_in_kernel)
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

define float @sum(float %x) {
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

define amdgpu_kernel void @sum_in_kernel(ptr addrspace(5) %p) {
  %x = load float, ptr addrspace(5) %p
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %x to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = fadd float %x, %moved32
  store float %sum32, ptr addrspace(5) %p
  ret void
}
