; RUN: %fold -mcpu=gfx1100 --assume=active-sources %s | FileCheck %s
; The regions of convergence tokens must nest, so a shuffle does not move past another token.

target triple = "amdgcn--"

; CHECK-LABEL: @scan_under_one_token(
; CHECK: readfirstlane
; CHECK: update.dpp{{.*}}(token %inner)
; CHECK-NOT: select
define i32 @scan_under_one_token(i32 %a, ptr addrspace(1) %p) convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  %inner = call token @llvm.experimental.convergence.anchor()
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %below = add i32 %lane, -1
  %address = shl i32 %below, 2
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %a) [ "convergencectrl"(token %inner) ]
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %a) [ "convergencectrl"(token %inner) ]
  store i32 %first, ptr addrspace(1) %p
  %sum = add i32 %a, %moved
  %column = and i32 %lane, 15
  %takes = icmp ne i32 %column, 0
  %r = select i1 %takes, i32 %sum, i32 %a
  ret i32 %r
}

; CHECK-LABEL: @scan_past_another_token(
; CHECK: update.dpp{{.*}}(token %inner)
; CHECK: readfirstlane
define i32 @scan_past_another_token(i32 %a, ptr addrspace(1) %p) convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  %inner = call token @llvm.experimental.convergence.anchor()
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %below = add i32 %lane, -1
  %address = shl i32 %below, 2
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %a) [ "convergencectrl"(token %inner) ]
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %a) [ "convergencectrl"(token %outer) ]
  store i32 %first, ptr addrspace(1) %p
  %sum = add i32 %a, %moved
  %column = and i32 %lane, 15
  %takes = icmp ne i32 %column, 0
  %r = select i1 %takes, i32 %sum, i32 %a
  ret i32 %r
}

; CHECK-LABEL: @pair_under_one_token(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute{{.*}}(token %inner)
; CHECK-NOT: bpermute
define i16 @pair_under_one_token(i16 %a, i16 %b, i32 %address) convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  %inner = call token @llvm.experimental.convergence.anchor()
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide) [ "convergencectrl"(token %inner) ]
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %address) [ "convergencectrl"(token %inner) ]
  %factor = trunc i32 %first to i16
  %late = mul i16 %b, %factor
  %y.wide = zext i16 %late to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide) [ "convergencectrl"(token %inner) ]
  %x = trunc i32 %x.word to i16
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}

; CHECK-LABEL: @pair_under_two_tokens(
; CHECK-COUNT-2: call i32 @llvm.amdgcn.ds.bpermute
define i16 @pair_under_two_tokens(i16 %a, i16 %b, i32 %address) convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  %inner = call token @llvm.experimental.convergence.anchor()
  %x.wide = zext i16 %a to i32
  %x.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x.wide) [ "convergencectrl"(token %inner) ]
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %address) [ "convergencectrl"(token %outer) ]
  %factor = trunc i32 %first to i16
  %late = mul i16 %b, %factor
  %y.wide = zext i16 %late to i32
  %y.word = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %y.wide) [ "convergencectrl"(token %outer) ]
  %x = trunc i32 %x.word to i16
  %y = trunc i32 %y.word to i16
  %r = sub i16 %x, %y
  ret i16 %r
}
