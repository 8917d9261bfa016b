; Which functions get checks, and what they may still claim.
; RUN: wavefold -mcpu=gfx942 --assert-assumptions %s -o %t.ll 2> %t.notes
; RUN: FileCheck %s --implicit-check-not='call void @llvm.trap' < %t.ll
; RUN: FileCheck %s --check-prefix=NOTE < %t.notes
; llc rejects two of the functions as they are written.
; RUN: llvm-extract --delete --func=with_tokens --func=in_shader %t.ll \
; RUN:   | llc -verify-machineinstrs -o /dev/null
; RUN: wavefold -mcpu=gfx942 --strict --assert-assumptions %s | not grep llvm.trap
; RUN: wavefold -mtriple=nvptx64 --assume=linear-ids --assert-assumptions %s | not grep llvm.trap
; Before gfx9 a trap needs the queue.
; RUN: wavefold -mcpu=gfx803 --assert-assumptions %s | not grep amdgpu-no-queue-ptr
target triple = "amdgcn-amd-amdhsa"

; NOTE: note: nothing is asserted in a kernel that assumes none of
; CHECK-LABEL: @promises_nothing(
define amdgpu_kernel void @promises_nothing() {
  ret void
}

; The stack slot stays in the entry block, and the kernel may now read its id.
; CHECK-LABEL: @unoptimized(
; CHECK-SAME: #[[UNOPTIMIZED:[0-9]+]]
; CHECK: alloca
; CHECK: br i1
; CHECK: call void @llvm.trap()
define amdgpu_kernel void @unoptimized() noinline optnone "amdgpu-no-workitem-id-x"
    "wavefold-assume"="wave-aligned" {
  %slot = alloca i32, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %slot
  ret void
}

; Nobody passes this function an id.
; CHECK-LABEL: @reads_no_id(
define i32 @reads_no_id(i32 %x) "wavefold-assume"="wave-aligned,full-waves" {
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  ret i32 %first
}

; Any lanes may call it.
; CHECK-LABEL: @reads_id(
; CHECK-SAME: #[[CALLEE:[0-9]+]]
; CHECK: linear-ids.broken:
; CHECK-NEXT: call void @llvm.trap()
define i32 @reads_id() nounwind willreturn speculatable memory(none) "amdgpu-no-queue-ptr"
    "wavefold-assume"="wave-aligned" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  ret i32 %id
}

; CHECK-LABEL: @caller(
; CHECK-SAME: #[[CALLER:[0-9]+]]
; CHECK-NEXT: call i32 @reads_id(){{$}}
define i32 @caller() nounwind willreturn memory(none) "amdgpu-no-queue-ptr" {
  %id = call i32 @reads_id() willreturn memory(none)
  ret i32 %id
}

; CHECK-LABEL: @recursive_caller(
; CHECK-SAME: #[[CALLER]]
define i32 @recursive_caller() nounwind memory(none) "amdgpu-no-queue-ptr" {
  %id = call i32 @caller()
  %again = call i32 @recursive_caller()
  ret i32 %id
}

; One check serves a block, and a debugger shows the line of its first shuffle.
; CHECK-LABEL: @two_shuffles(
; CHECK: call void @llvm.trap(), !dbg ![[FIRST:[0-9]+]]
define i32 @two_shuffles(i32 %x, i32 %at) "wavefold-assume"="full-waves" !dbg !3 {
  %start = add i32 %x, 1, !dbg !DILocation(line: 6, scope: !3)
  %once = call i32 @llvm.amdgcn.ds.bpermute(i32 %at, i32 %start), !dbg !DILocation(line: 7, scope: !3)
  %twice = call i32 @llvm.amdgcn.ds.bpermute(i32 %at, i32 %once), !dbg !DILocation(line: 8, scope: !3)
  ret i32 %twice
}

; NOTE: note: assumptions are not asserted in a function with convergence tokens
; CHECK-LABEL: @with_tokens(
define i32 @with_tokens(i32 %x, i32 %at) convergent "wavefold-assume"="full-waves" {
  %token = call token @llvm.experimental.convergence.entry()
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %at, i32 %x) [ "convergencectrl"(token %token) ]
  ret i32 %moved
}

; NOTE: note: assumptions are not asserted in a shader
; CHECK-LABEL: @in_shader(
define amdgpu_gfx i32 @in_shader(i32 %x, i32 %at) "wavefold-assume"="full-waves" {
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %at, i32 %x)
  ret i32 %moved
}

; CHECK: attributes #[[UNOPTIMIZED]] = { noinline optnone "target-cpu"="gfx942" "wavefold-asserted"="wave-aligned"
; CHECK: attributes #[[CALLEE]] = { nounwind "amdgpu-no-queue-ptr" "target-cpu"="gfx942" "wavefold-asserted"="linear-ids"
; CHECK: attributes #[[CALLER]] = { nounwind "amdgpu-no-queue-ptr" "target-cpu"="gfx942" }
; CHECK: ![[FIRST]] = !DILocation(line: 7,

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "kernels.hip", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "two_shuffles", file: !1, line: 5, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
