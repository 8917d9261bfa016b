target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sum(ptr addrspace(1) noalias %c, ptr addrspace(1) noalias %in) #0 {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %t
  %v = load i32, ptr addrspace(1) %p, align 4
  %1 = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %2 = trunc i64 %1 to i32
  %3 = lshr i64 %1, 32
  %4 = trunc i64 %3 to i32
  %5 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %2, i32 0)
  %6 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %4, i32 %5)
  %7 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %v, i32 0)
  %8 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %7, i32 273, i32 15, i32 15, i1 false)
  %9 = add i32 %7, %8
  %10 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %9, i32 274, i32 15, i32 15, i1 false)
  %11 = add i32 %9, %10
  %12 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %11, i32 276, i32 15, i32 15, i1 false)
  %13 = add i32 %11, %12
  %14 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %13, i32 280, i32 15, i32 15, i1 false)
  %15 = add i32 %13, %14
  %16 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %15, i32 322, i32 10, i32 15, i1 false)
  %17 = add i32 %15, %16
  %18 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %17, i32 323, i32 12, i32 15, i1 false)
  %19 = add i32 %17, %18
  %20 = call i32 @llvm.amdgcn.readlane.i32(i32 %19, i32 63)
  %21 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %20)
  %22 = icmp eq i32 %6, 0
  br i1 %22, label %23, label %25

23:                                               ; preds = %0
  %24 = atomicrmw add ptr addrspace(1) %c, i32 %21 syncscope("agent") monotonic, align 4
  br label %25

25:                                               ; preds = %0, %23
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare i64 @llvm.amdgcn.ballot.i64(i1) #2

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #3

declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32) #3

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32) #4

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4

declare i32 @llvm.amdgcn.readlane.i32(i32, i32) #4

declare i32 @llvm.amdgcn.strict.wwm.i32(i32) #5

attributes #0 = { "target-cpu"="gfx942" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) "target-cpu"="gfx942" }
attributes #2 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #5 = { convergent nocallback nofree nounwind speculatable willreturn memory(none) }
