; why: dot2_of_halves.ll on a processor whose machine code the checker models.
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
  %fa0 = fpext <2 x half> %a0 to <2 x float>
  %fb0 = fpext <2 x half> %b0 to <2 x float>
  %m0 = fmul reassoc contract <2 x float> %fa0, %fb0
  %l0 = extractelement <2 x float> %m0, i32 0
  %h0 = extractelement <2 x float> %m0, i32 1
  %s0 = fadd reassoc contract float %l0, %h0
  %c1 = fadd reassoc contract float %c0, %s0
  %a1 = shufflevector <8 x half> %x, <8 x half> poison, <2 x i32> <i32 2, i32 3>
  %b1 = shufflevector <8 x half> %y, <8 x half> poison, <2 x i32> <i32 2, i32 3>
  %fa1 = fpext <2 x half> %a1 to <2 x float>
  %fb1 = fpext <2 x half> %b1 to <2 x float>
  %m1 = fmul reassoc contract <2 x float> %fa1, %fb1
  %l1 = extractelement <2 x float> %m1, i32 0
  %h1 = extractelement <2 x float> %m1, i32 1
  %s1 = fadd reassoc contract float %l1, %h1
  %c2 = fadd reassoc contract float %c1, %s1
  %a2 = shufflevector <8 x half> %x, <8 x half> poison, <2 x i32> <i32 4, i32 5>
  %b2 = shufflevector <8 x half> %y, <8 x half> poison, <2 x i32> <i32 4, i32 5>
  %fa2 = fpext <2 x half> %a2 to <2 x float>
  %fb2 = fpext <2 x half> %b2 to <2 x float>
  %m2 = fmul reassoc contract <2 x float> %fa2, %fb2
  %l2 = extractelement <2 x float> %m2, i32 0
  %h2 = extractelement <2 x float> %m2, i32 1
  %s2 = fadd reassoc contract float %l2, %h2
  %c3 = fadd reassoc contract float %c2, %s2
  %a3 = shufflevector <8 x half> %x, <8 x half> poison, <2 x i32> <i32 6, i32 7>
  %b3 = shufflevector <8 x half> %y, <8 x half> poison, <2 x i32> <i32 6, i32 7>
  %fa3 = fpext <2 x half> %a3 to <2 x float>
  %fb3 = fpext <2 x half> %b3 to <2 x float>
  %m3 = fmul reassoc contract <2 x float> %fa3, %fb3
  %l3 = extractelement <2 x float> %m3, i32 0
  %h3 = extractelement <2 x float> %m3, i32 1
  %s3 = fadd reassoc contract float %l3, %h3
  %r = fadd reassoc contract float %c3, %s3
  %r.p = getelementptr inbounds float, ptr addrspace(1) %out, i32 %tid
  store float %r, ptr addrspace(1) %r.p
  ret void
}

attributes #0 = { "target-cpu"="gfx942" "denormal-fp-math"="preserve-sign,preserve-sign" }
