; RUN: %fold -mcpu=gfx900 --assume=active-sources %s | FileCheck %s
; On gfx9 the long steps of a chain stay in LDS unless it is rewritten whole.

target triple = "amdgcn--"

; CHECK-LABEL: @integer_sum(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: i32 322,
; CHECK: i32 323,
; CHECK: readlane
; CHECK-NOT: ds.{{bpermute|swizzle}}
define i32 @integer_sum(i32 %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %moved32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %x)
  %sum32 = add i32 %x, %moved32
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %sum32)
  %sum16 = add i32 %sum32, %moved16
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %sum16)
  %sum8 = add i32 %sum16, %moved8
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %sum8)
  %sum4 = add i32 %sum8, %moved4
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %sum4)
  %sum2 = add i32 %sum4, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sum2)
  %sum1 = add i32 %sum2, %moved1
  ret i32 %sum1
}

; Without active-sources, a partial wave must still add its zeros as it did.
; CHECK-LABEL: @exact_zeros(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @exact_zeros(i32 %x) "wavefold-assume"="no-active-sources" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %moved32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %x)
  %sum32 = add i32 %x, %moved32
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %sum32)
  %sum16 = add i32 %sum32, %moved16
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %sum16)
  %sum8 = add i32 %sum16, %moved8
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %sum8)
  %sum4 = add i32 %sum8, %moved4
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %sum4)
  %sum2 = add i32 %sum4, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sum2)
  %sum1 = add i32 %sum2, %moved1
  ret i32 %sum1
}

; CHECK-LABEL: @first_lane(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: i32 322,
; CHECK: i32 323,
; CHECK-NOT: ds.{{bpermute|swizzle}}
define i32 @first_lane(i32 %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %column32 = and i32 %lane, 63
  %fits32 = icmp ult i32 %column32, 32
  %above32 = add i32 %lane, 32
  %index32 = select i1 %fits32, i32 %above32, i32 %lane
  %address32 = shl i32 %index32, 2
  %moved32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %x)
  %sum32 = call i32 @llvm.smax.i32(i32 %x, i32 %moved32)
  %column16 = and i32 %lane, 63
  %fits16 = icmp ult i32 %column16, 48
  %above16 = add i32 %lane, 16
  %index16 = select i1 %fits16, i32 %above16, i32 %lane
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %sum32)
  %sum16 = call i32 @llvm.smax.i32(i32 %sum32, i32 %moved16)
  %column8 = and i32 %lane, 63
  %fits8 = icmp ult i32 %column8, 56
  %above8 = add i32 %lane, 8
  %index8 = select i1 %fits8, i32 %above8, i32 %lane
  %address8 = shl i32 %index8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %sum16)
  %sum8 = call i32 @llvm.smax.i32(i32 %sum16, i32 %moved8)
  %column4 = and i32 %lane, 63
  %fits4 = icmp ult i32 %column4, 60
  %above4 = add i32 %lane, 4
  %index4 = select i1 %fits4, i32 %above4, i32 %lane
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %sum8)
  %sum4 = call i32 @llvm.smax.i32(i32 %sum8, i32 %moved4)
  %column2 = and i32 %lane, 63
  %fits2 = icmp ult i32 %column2, 62
  %above2 = add i32 %lane, 2
  %index2 = select i1 %fits2, i32 %above2, i32 %lane
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %sum4)
  %sum2 = call i32 @llvm.smax.i32(i32 %sum4, i32 %moved2)
  %column1 = and i32 %lane, 63
  %fits1 = icmp ult i32 %column1, 63
  %above1 = add i32 %lane, 1
  %index1 = select i1 %fits1, i32 %above1, i32 %lane
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sum2)
  %sum1 = call i32 @llvm.smax.i32(i32 %sum2, i32 %moved1)
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %sum1, i32 0
  ret i32 %r
}

; The upper lanes count some inputs twice, and are used.
; CHECK-LABEL: @every_lane(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @every_lane(i32 %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %column32 = and i32 %lane, 63
  %fits32 = icmp ult i32 %column32, 32
  %above32 = add i32 %lane, 32
  %index32 = select i1 %fits32, i32 %above32, i32 %lane
  %address32 = shl i32 %index32, 2
  %moved32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %x)
  %sum32 = add i32 %x, %moved32
  %column16 = and i32 %lane, 63
  %fits16 = icmp ult i32 %column16, 48
  %above16 = add i32 %lane, 16
  %index16 = select i1 %fits16, i32 %above16, i32 %lane
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %sum32)
  %sum16 = add i32 %sum32, %moved16
  %column8 = and i32 %lane, 63
  %fits8 = icmp ult i32 %column8, 56
  %above8 = add i32 %lane, 8
  %index8 = select i1 %fits8, i32 %above8, i32 %lane
  %address8 = shl i32 %index8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %sum16)
  %sum8 = add i32 %sum16, %moved8
  %column4 = and i32 %lane, 63
  %fits4 = icmp ult i32 %column4, 60
  %above4 = add i32 %lane, 4
  %index4 = select i1 %fits4, i32 %above4, i32 %lane
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %sum8)
  %sum4 = add i32 %sum8, %moved4
  %column2 = and i32 %lane, 63
  %fits2 = icmp ult i32 %column2, 62
  %above2 = add i32 %lane, 2
  %index2 = select i1 %fits2, i32 %above2, i32 %lane
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %sum4)
  %sum2 = add i32 %sum4, %moved2
  %column1 = and i32 %lane, 63
  %fits1 = icmp ult i32 %column1, 63
  %above1 = add i32 %lane, 1
  %index1 = select i1 %fits1, i32 %above1, i32 %lane
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sum2)
  %sum1 = add i32 %sum2, %moved1
  ret i32 %sum1
}

; CHECK-LABEL: @step_missing(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @step_missing(i32 %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %moved32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %x)
  %sum32 = add i32 %x, %moved32
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %sum32)
  %sum4 = add i32 %sum32, %moved4
  ret i32 %sum4
}

; CHECK-LABEL: @step_used_elsewhere(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @step_used_elsewhere(i32 %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %moved32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %x)
  %sum32 = add i32 %x, %moved32
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %sum32)
  %sum16 = add i32 %sum32, %moved16
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %sum16)
  %sum8 = add i32 %sum16, %moved8
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %sum8)
  %sum4 = add i32 %sum8, %moved4
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %sum4)
  %sum2 = add i32 %sum4, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %sum2)
  %sum1 = add i32 %sum2, %moved1
  %r = mul i32 %sum1, %sum32
  ret i32 %r
}

; CHECK-LABEL: @not_commutative(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @not_commutative(i32 %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %moved32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %x)
  %sum32 = sub i32 %x, %moved32
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %sum32)
  %sum16 = sub i32 %sum32, %moved16
  ret i32 %sum16
}

; CHECK-LABEL: @split_words(
; CHECK: update.dpp.i64
; CHECK-NEXT: add i64
; CHECK-NEXT: update.dpp.i64
; CHECK-NEXT: add i64
; CHECK-NEXT: ret
define i64 @split_words(i64 %x) noinline {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %low2 = trunc i64 %x to i32
  %top2 = lshr i64 %x, 32
  %high2 = trunc i64 %top2 to i32
  %a2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %low2)
  %b2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %high2)
  %wide2 = zext i32 %a2 to i64
  %signed2 = sext i32 %b2 to i64
  %upper2 = shl i64 %signed2, 32
  %part2 = add i64 %x, %wide2
  %sum2 = add i64 %part2, %upper2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %low1 = trunc i64 %sum2 to i32
  %top1 = lshr i64 %sum2, 32
  %high1 = trunc i64 %top1 to i32
  %a1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %low1)
  %b1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %high1)
  %wide1 = zext i32 %a1 to i64
  %signed1 = sext i32 %b1 to i64
  %upper1 = shl i64 %signed1, 32
  %part1 = add i64 %sum2, %wide1
  %sum1 = add i64 %part1, %upper1
  ret i64 %sum1
}

; The order stays. After the step at 8 both halves of a row hold the same, so a rotation serves
; for the step at 4.
; CHECK-LABEL: @float_order(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
; CHECK: ds.swizzle
; CHECK: i32 296,
; CHECK: i32 {{292|300}},
define float @float_order(float %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %x to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = fadd float %x, %moved32
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %bits16 = bitcast float %sum32 to i32
  %word16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %bits16)
  %moved16 = bitcast i32 %word16 to float
  %sum16 = fadd float %sum32, %moved16
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %bits8 = bitcast float %sum16 to i32
  %word8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %bits8)
  %moved8 = bitcast i32 %word8 to float
  %sum8 = fadd float %sum16, %moved8
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %bits4 = bitcast float %sum8 to i32
  %word4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %bits4)
  %moved4 = bitcast i32 %word4 to float
  %sum4 = fadd float %sum8, %moved4
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %sum4 to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = fadd float %sum4, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum2 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = fadd float %sum2, %moved1
  ret float %sum1
}

; CHECK-LABEL: @float_flag(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: i32 322,
; CHECK: i32 323,
; CHECK: readlane
; CHECK-NOT: ds.{{bpermute|swizzle}}
define float @float_flag(float %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %x to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = fadd reassoc float %x, %moved32
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %bits16 = bitcast float %sum32 to i32
  %word16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %bits16)
  %moved16 = bitcast i32 %word16 to float
  %sum16 = fadd reassoc float %sum32, %moved16
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %bits8 = bitcast float %sum16 to i32
  %word8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %bits8)
  %moved8 = bitcast i32 %word8 to float
  %sum8 = fadd reassoc float %sum16, %moved8
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %bits4 = bitcast float %sum8 to i32
  %word4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %bits4)
  %moved4 = bitcast i32 %word4 to float
  %sum4 = fadd reassoc float %sum8, %moved4
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %sum4 to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = fadd reassoc float %sum4, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum2 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = fadd reassoc float %sum2, %moved1
  ret float %sum1
}

; CHECK-LABEL: @float_promise(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: i32 322,
; CHECK: i32 323,
; CHECK: readlane
; CHECK-NOT: ds.{{bpermute|swizzle}}
define float @float_promise(float %x) "wavefold-assume"="reassoc" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %x to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = fadd float %x, %moved32
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %bits16 = bitcast float %sum32 to i32
  %word16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %bits16)
  %moved16 = bitcast i32 %word16 to float
  %sum16 = fadd float %sum32, %moved16
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %bits8 = bitcast float %sum16 to i32
  %word8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %bits8)
  %moved8 = bitcast i32 %word8 to float
  %sum8 = fadd float %sum16, %moved8
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %bits4 = bitcast float %sum8 to i32
  %word4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %bits4)
  %moved4 = bitcast i32 %word4 to float
  %sum4 = fadd float %sum8, %moved4
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %sum4 to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = fadd float %sum4, %moved2
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum2 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = fadd float %sum2, %moved1
  ret float %sum1
}

; CHECK-LABEL: @promise_covers_no_product(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define float @promise_covers_no_product(float %x) "wavefold-assume"="reassoc" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %x to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = fmul float %x, %moved32
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %bits16 = bitcast float %sum32 to i32
  %word16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %bits16)
  %moved16 = bitcast i32 %word16 to float
  %sum16 = fmul float %sum32, %moved16
  ret float %sum16
}

; CHECK-LABEL: @integer_scan(
; CHECK-NEXT: update.dpp.i32(i32 poison, i32 %x, i32 273, i32 15, i32 15, i1 true)
; CHECK-NOT: select
; CHECK: i32 322, i32 10, i32 15,
; CHECK-NOT: select
; CHECK: i32 323, i32 12, i32 15,
; CHECK-NEXT: add
; CHECK-NEXT: ret
define i32 @integer_scan(i32 %x) noinline {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %column1 = and i32 %lane, 63
  %first1 = icmp ult i32 %column1, 1
  %below1 = sub i32 %lane, 1
  %index1 = select i1 %first1, i32 %lane, i32 %below1
  %address1 = shl i32 %index1, 2
  %moved1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %x)
  %sum1 = add i32 %x, %moved1
  %kept1 = select i1 %first1, i32 %x, i32 %sum1
  %column2 = and i32 %lane, 63
  %first2 = icmp ult i32 %column2, 2
  %below2 = sub i32 %lane, 2
  %index2 = select i1 %first2, i32 %lane, i32 %below2
  %address2 = shl i32 %index2, 2
  %moved2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %kept1)
  %sum2 = add i32 %kept1, %moved2
  %kept2 = select i1 %first2, i32 %kept1, i32 %sum2
  %column4 = and i32 %lane, 63
  %first4 = icmp ult i32 %column4, 4
  %below4 = sub i32 %lane, 4
  %index4 = select i1 %first4, i32 %lane, i32 %below4
  %address4 = shl i32 %index4, 2
  %moved4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %kept2)
  %sum4 = add i32 %kept2, %moved4
  %kept4 = select i1 %first4, i32 %kept2, i32 %sum4
  %column8 = and i32 %lane, 63
  %first8 = icmp ult i32 %column8, 8
  %below8 = sub i32 %lane, 8
  %index8 = select i1 %first8, i32 %lane, i32 %below8
  %address8 = shl i32 %index8, 2
  %moved8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %kept4)
  %sum8 = add i32 %kept4, %moved8
  %kept8 = select i1 %first8, i32 %kept4, i32 %sum8
  %column16 = and i32 %lane, 63
  %first16 = icmp ult i32 %column16, 16
  %below16 = sub i32 %lane, 16
  %index16 = select i1 %first16, i32 %lane, i32 %below16
  %address16 = shl i32 %index16, 2
  %moved16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %kept8)
  %sum16 = add i32 %kept8, %moved16
  %kept16 = select i1 %first16, i32 %kept8, i32 %sum16
  %column32 = and i32 %lane, 63
  %first32 = icmp ult i32 %column32, 32
  %below32 = sub i32 %lane, 32
  %index32 = select i1 %first32, i32 %lane, i32 %below32
  %address32 = shl i32 %index32, 2
  %moved32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %kept16)
  %sum32 = add i32 %kept16, %moved32
  %kept32 = select i1 %first32, i32 %kept16, i32 %sum32
  ret i32 %kept32
}

; Lane 0 gets its own bits back, since adding -0.0 would quiet a NaN.
; CHECK-LABEL: @float_scan(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: update.dpp.f32(float -0.000000e+00, float %x, i32 273,
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: select i1 %{{.*}}, float %x,
define float @float_scan(float %x) "wavefold-assume"="reassoc" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %column1 = and i32 %lane, 63
  %first1 = icmp ult i32 %column1, 1
  %below1 = sub i32 %lane, 1
  %index1 = select i1 %first1, i32 %lane, i32 %below1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %x to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = fadd float %x, %moved1
  %kept1 = select i1 %first1, float %x, float %sum1
  %column2 = and i32 %lane, 63
  %first2 = icmp ult i32 %column2, 2
  %below2 = sub i32 %lane, 2
  %index2 = select i1 %first2, i32 %lane, i32 %below2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %kept1 to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = fadd float %kept1, %moved2
  %kept2 = select i1 %first2, float %kept1, float %sum2
  %column4 = and i32 %lane, 63
  %first4 = icmp ult i32 %column4, 4
  %below4 = sub i32 %lane, 4
  %index4 = select i1 %first4, i32 %lane, i32 %below4
  %address4 = shl i32 %index4, 2
  %bits4 = bitcast float %kept2 to i32
  %word4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %bits4)
  %moved4 = bitcast i32 %word4 to float
  %sum4 = fadd float %kept2, %moved4
  %kept4 = select i1 %first4, float %kept2, float %sum4
  %column8 = and i32 %lane, 63
  %first8 = icmp ult i32 %column8, 8
  %below8 = sub i32 %lane, 8
  %index8 = select i1 %first8, i32 %lane, i32 %below8
  %address8 = shl i32 %index8, 2
  %bits8 = bitcast float %kept4 to i32
  %word8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %bits8)
  %moved8 = bitcast i32 %word8 to float
  %sum8 = fadd float %kept4, %moved8
  %kept8 = select i1 %first8, float %kept4, float %sum8
  %column16 = and i32 %lane, 63
  %first16 = icmp ult i32 %column16, 16
  %below16 = sub i32 %lane, 16
  %index16 = select i1 %first16, i32 %lane, i32 %below16
  %address16 = shl i32 %index16, 2
  %bits16 = bitcast float %kept8 to i32
  %word16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %bits16)
  %moved16 = bitcast i32 %word16 to float
  %sum16 = fadd float %kept8, %moved16
  %kept16 = select i1 %first16, float %kept8, float %sum16
  %column32 = and i32 %lane, 63
  %first32 = icmp ult i32 %column32, 32
  %below32 = sub i32 %lane, 32
  %index32 = select i1 %first32, i32 %lane, i32 %below32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %kept16 to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = fadd float %kept16, %moved32
  %kept32 = select i1 %first32, float %kept16, float %sum32
  ret float %kept32
}

; CHECK-LABEL: @flushing_scan(
; CHECK-NOT: -0.0
; CHECK: ret float
define float @flushing_scan(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %column1 = and i32 %lane, 63
  %first1 = icmp ult i32 %column1, 1
  %below1 = sub i32 %lane, 1
  %index1 = select i1 %first1, i32 %lane, i32 %below1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %x to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = fadd float %x, %moved1
  %kept1 = select i1 %first1, float %x, float %sum1
  %column2 = and i32 %lane, 63
  %first2 = icmp ult i32 %column2, 2
  %below2 = sub i32 %lane, 2
  %index2 = select i1 %first2, i32 %lane, i32 %below2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %kept1 to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = fadd float %kept1, %moved2
  %kept2 = select i1 %first2, float %kept1, float %sum2
  ret float %kept2
}

; CHECK-LABEL: @maximum_of_numbers(
; CHECK: call nnan float @llvm.maxnum
; CHECK: call nnan float @llvm.maxnum
define float @maximum_of_numbers(i32 %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %number = uitofp i32 %x to float
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %number to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = call float @llvm.maxnum.f32(float %number, float %moved2)
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum2 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = call float @llvm.maxnum.f32(float %sum2, float %moved1)
  ret float %sum1
}

; CHECK-LABEL: @maximum_may_be_nan(
; CHECK-NOT: nnan
; CHECK: ret float
define float @maximum_may_be_nan(float %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %x to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = call float @llvm.maxnum.f32(float %x, float %moved2)
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum2 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = call float @llvm.maxnum.f32(float %sum2, float %moved1)
  ret float %sum1
}

; CHECK-LABEL: @maximum_of_wave(
; CHECK: fcmp uno float %x, %x
; CHECK: ballot
; CHECK: call nnan float @llvm.maxnum
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: select i1 %{{.*}}, float %x
define float @maximum_of_wave(float %x) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %index32 = xor i32 %lane, 32
  %address32 = shl i32 %index32, 2
  %bits32 = bitcast float %x to i32
  %word32 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address32, i32 %bits32)
  %moved32 = bitcast i32 %word32 to float
  %sum32 = call float @llvm.maxnum.f32(float %x, float %moved32)
  %index16 = xor i32 %lane, 16
  %address16 = shl i32 %index16, 2
  %bits16 = bitcast float %sum32 to i32
  %word16 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address16, i32 %bits16)
  %moved16 = bitcast i32 %word16 to float
  %sum16 = call float @llvm.maxnum.f32(float %sum32, float %moved16)
  %index8 = xor i32 %lane, 8
  %address8 = shl i32 %index8, 2
  %bits8 = bitcast float %sum16 to i32
  %word8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address8, i32 %bits8)
  %moved8 = bitcast i32 %word8 to float
  %sum8 = call float @llvm.maxnum.f32(float %sum16, float %moved8)
  %index4 = xor i32 %lane, 4
  %address4 = shl i32 %index4, 2
  %bits4 = bitcast float %sum8 to i32
  %word4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address4, i32 %bits4)
  %moved4 = bitcast i32 %word4 to float
  %sum4 = call float @llvm.maxnum.f32(float %sum8, float %moved4)
  %index2 = xor i32 %lane, 2
  %address2 = shl i32 %index2, 2
  %bits2 = bitcast float %sum4 to i32
  %word2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %bits2)
  %moved2 = bitcast i32 %word2 to float
  %sum2 = call float @llvm.maxnum.f32(float %sum4, float %moved2)
  %index1 = xor i32 %lane, 1
  %address1 = shl i32 %index1, 2
  %bits1 = bitcast float %sum2 to i32
  %word1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %bits1)
  %moved1 = bitcast i32 %word1 to float
  %sum1 = call float @llvm.maxnum.f32(float %sum2, float %moved1)
  ret float %sum1
}
