target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p, i32 %v) #0 {
  %k.kernarg.segment = call nonnull align 16 dereferenceable(272) ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  %p.kernarg.offset = getelementptr inbounds i8, ptr addrspace(4) %k.kernarg.segment, i64 0
  %p.load = load ptr addrspace(1), ptr addrspace(4) %p.kernarg.offset, align 16, !invariant.load !0
  %v.kernarg.offset = getelementptr inbounds i8, ptr addrspace(4) %k.kernarg.segment, i64 8
  %v.load = load i32, ptr addrspace(4) %v.kernarg.offset, align 8, !invariant.load !0
  store i32 %v.load, ptr addrspace(1) %p.load, align 4
  ret void
}

declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr() #1

attributes #0 = { "target-cpu"="gfx942" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{}
