target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) #0 {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr inbounds [1024 x i64], ptr addrspace(1) %in, i32 0, i32 %tid
  %x = load <8 x half>, ptr addrspace(1) %x.p, align 8
  %y.p = getelementptr inbounds [1024 x i64], ptr addrspace(1) %in, i32 1, i32 %tid
  %y = load <8 x half>, ptr addrspace(1) %y.p, align 8
  %c0.p = getelementptr inbounds [1024 x i64], ptr addrspace(1) %in, i32 2, i32 %tid
  %c0 = load float, ptr addrspace(1) %c0.p, align 8
  %a0 = shufflevector <8 x half> %x, <8 x half> poison, <2 x i32> <i32 0, i32 1>
  %b0 = shufflevector <8 x half> %y, <8 x half> poison, <2 x i32> <i32 0, i32 1>
  %c1 = call float @llvm.amdgcn.fdot2(<2 x half> %a0, <2 x half> %b0, float %c0, i1 false)
  %a1 = shufflevector <8 x half> %x, <8 x half> poison, <2 x i32> <i32 2, i32 3>
  %b1 = shufflevector <8 x half> %y, <8 x half> poison, <2 x i32> <i32 2, i32 3>
  %c2 = call float @llvm.amdgcn.fdot2(<2 x half> %a1, <2 x half> %b1, float %c1, i1 false)
  %a2 = shufflevector <8 x half> %x, <8 x half> poison, <2 x i32> <i32 4, i32 5>
  %b2 = shufflevector <8 x half> %y, <8 x half> poison, <2 x i32> <i32 4, i32 5>
  %c3 = call float @llvm.amdgcn.fdot2(<2 x half> %a2, <2 x half> %b2, float %c2, i1 false)
  %a3 = shufflevector <8 x half> %x, <8 x half> poison, <2 x i32> <i32 6, i32 7>
  %b3 = shufflevector <8 x half> %y, <8 x half> poison, <2 x i32> <i32 6, i32 7>
  %r = call float @llvm.amdgcn.fdot2(<2 x half> %a3, <2 x half> %b3, float %c3, i1 false)
  %r.p = getelementptr inbounds float, ptr addrspace(1) %out, i32 %tid
  store float %r, ptr addrspace(1) %r.p
  ret void
}

attributes #0 = { "target-cpu"="gfx942" "denormal-fp-math"="preserve-sign,preserve-sign" }
