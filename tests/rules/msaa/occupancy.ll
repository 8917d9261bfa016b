; 90 live registers leave room for 16 waves. Holding four samples of two channels would not.
; RUN: %fold -mcpu=gfx1200 %s | FileCheck %s
; RUN: wavefold -mcpu=gfx1200 --remarks %s 2>&1 > /dev/null | FileCheck %s --check-prefix=REMARK
; REMARK: declined: msaa.merge: merging would hold 6 more registers and cost occupancy
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @across_lds(
; CHECK-NOT: msaa.load
; CHECK: ret <2 x float>
define amdgpu_ps <2 x float> @across_lds(<8 x i32> inreg %img, i32 %x, i32 %y, ptr addrspace(1) %out, ptr addrspace(3) %lds) {
  %busy = load <90 x float>, ptr addrspace(1) %out
  %p = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  store <2 x float> %p, ptr addrspace(3) %lds
  %q = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  store <2 x float> %q, ptr addrspace(3) %lds
  %r = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  store <90 x float> %busy, ptr addrspace(1) %out
  ret <2 x float> %r
}

; CHECK-LABEL: @what_the_back_end_would_merge_anyway(
; CHECK: image.load.2dmsaa{{.*}}(i32 3, i32 %x, i32 %y, i32 3,
; CHECK-COUNT-2: msaa.load
define amdgpu_ps <2 x float> @what_the_back_end_would_merge_anyway(<8 x i32> inreg %img, i32 %x, i32 %y, ptr addrspace(1) %out, ptr addrspace(3) %lds) {
  %busy = load <87 x float>, ptr addrspace(1) %out
  %early = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 3, <8 x i32> %img, i32 0, i32 0)
  store <2 x float> %early, ptr addrspace(3) %lds
  %p = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %q = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %d = fsub <2 x float> %p, %q
  %r = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 3, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  %e = fsub <2 x float> %d, %r
  store <87 x float> %busy, ptr addrspace(1) %out
  ret <2 x float> %e
}
