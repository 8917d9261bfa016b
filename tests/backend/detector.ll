; Faults that the files in Inputs do not show, and near misses that are sound.
; RUN: not wavefold-faults %s | sort | FileCheck %s --implicit-check-not=@ \
; RUN:   --check-prefixes=CHECK,DAG%if llvm-22 %{%} %else %{,LLVM19%}
; RUN: not wavefold-faults --global-isel %s | sort | FileCheck %s
; RUN: wavefold-faults --input=%s %s | FileCheck %s --check-prefix=EXCUSED
; EXCUSED: (also in the input)
target triple = "amdgcn-amd-amdpal"

; CHECK: @hoisted: hoisted: early-machinelicm moved V_MOV_B32_dpp8
define amdgpu_cs void @hoisted(ptr addrspace(1) %p, i32 %x, i32 %count) #0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %moved = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  store volatile i32 %moved, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %end
end:
  ret void
}

define amdgpu_cs void @out_of_uniform_loop(ptr addrspace(1) %p, i32 %x, i32 inreg %count) #0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %moved = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  store volatile i32 %moved, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %end
end:
  ret void
}

define amdgpu_cs void @into_uniform_branch(ptr addrspace(1) %p, i32 %x, i32 inreg %u) #0 {
  %moved = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  %taken = icmp eq i32 %u, 0
  br i1 %taken, label %then, label %end
then:
  store i32 %moved, ptr addrspace(1) %p
  br label %end
end:
  ret void
}

; The second move must give 0 where its source has not taken the branch.
; CHECK: @merged: merged: machine-cse replaced V_MOV_B32_dpp8
define amdgpu_cs void @merged(ptr addrspace(1) %p, i32 %x, i32 %y) #0 {
  %first = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  store volatile i32 %first, ptr addrspace(1) %p
  %taken = icmp eq i32 %y, 0
  br i1 %taken, label %then, label %end
then:
  %second = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 16509722)
  store volatile i32 %second, ptr addrspace(1) %p
  br label %end
end:
  ret void
}

; This becomes v_subrev_f32_dpp.
define amdgpu_cs float @float_subtrahend(float %x, float %y) #0 {
  %moved = call float @llvm.amdgcn.update.dpp.f32(float poison, float %x, i32 177, i32 15, i32 15, i1 true)
  %difference = fsub float %y, %moved
  ret float %difference
}

; This becomes v_lshlrev_b32_dpp, which is sound from gfx11 on.
define amdgpu_cs void @shift_amount(ptr addrspace(1) %p, i32 %x, i32 %y) #0 {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %shifted = shl i32 %y, %moved
  store i32 %shifted, ptr addrspace(1) %p
  ret void
}

; The functions after one that llc aborts on are still examined.
; CHECK: @no "instruction": abort: in {{.*}} crashed {{.*}} Cannot select
define amdgpu_cs void @"no \22instruction\22"(ptr addrspace(1) %p, i32 %x) #0 {
  %moved = call i32 @llvm.amdgcn.permlane16.var(i32 %x, i32 %x, i32 %x, i1 false, i1 false)
  store i32 %moved, ptr addrspace(1) %p
  ret void
}

; The two stores become one, which reads the moved value after the move is gone.
; DAG: @packed: dropped:
define amdgpu_cs void @packed(ptr addrspace(1) %p, i32 %x) #0 {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %converted = sitofp i32 %moved to float
  %next = getelementptr i32, ptr addrspace(1) %p, i32 1
  store i32 %moved, ptr addrspace(1) %p, align 8
  store float %converted, ptr addrspace(1) %next
  ret void
}

; LLVM 19 fuses both halves into the xor and stores registers that nothing wrote.
; LLVM19: @partly_fused: dropped:
define amdgpu_cs void @partly_fused(ptr addrspace(1) %p, ptr addrspace(1) %q, i64 %x) #0 {
  %moved = call i64 @llvm.amdgcn.update.dpp.i64(i64 poison, i64 %x, i32 177, i32 15, i32 15, i1 true)
  store i64 %moved, ptr addrspace(1) %p
  %both = xor i64 %moved, %x
  store i64 %both, ptr addrspace(1) %q
  ret void
}

define amdgpu_cs void @wholly_fused(ptr addrspace(1) %p, i64 %x) #0 {
  %moved = call i64 @llvm.amdgcn.update.dpp.i64(i64 poison, i64 %x, i32 177, i32 15, i32 15, i1 true)
  %both = xor i64 %moved, %x
  store i64 %both, ptr addrspace(1) %p
  ret void
}

; The first lane of each row must get only the low 24 bits of y.
; DAG: @product: identity: {{.*}}v_mul_u32_u24_dpp
define amdgpu_cs void @product(ptr addrspace(1) %p, i32 %x, i32 %y) #0 {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 1, i32 %x, i32 273, i32 15, i32 15, i1 false)
  %a = and i32 %moved, 16777215
  %b = and i32 %y, 16777215
  %product = mul i32 %a, %b
  store i32 %product, ptr addrspace(1) %p
  ret void
}

; llvm-mc takes each function for its own wave size.
; CHECK: @wave64: reversed: {{.*}}v_subrev_nc_u32_dpp
define amdgpu_cs void @wave64(ptr addrspace(1) %p, i32 %x, i32 %y) #1 {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %difference = sub i32 %y, %moved
  %is_less = icmp ult i32 %x, %y
  %result = select i1 %is_less, i32 %difference, i32 7
  store i32 %result, ptr addrspace(1) %p
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
attributes #1 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize64" }
