; RUN: %python %tools/run_case.py %s
; why: Without "uniform-work-group-size" a group at the grid's edge may be narrower than 32, so id.x is not the lane id. That is how clang 23 says non-uniform (OpenCL 2.0), and LLVM reads a missing attribute that way too.
; flags: --strict
; want: ds\.bpermute
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %p) #0 "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %v = load i32, ptr addrspace(1) %q
  %i = xor i32 %id, 2
  %a = shl i32 %i, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %v)
  store i32 %r, ptr addrspace(1) %q
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
!0 = !{i32 32, i32 2, i32 1}
