; RUN: %expand %s > %t.ll
; RUN: %fold -mcpu=gfx900 --assume=active-sources %t.ll | %name-dpp | FileCheck %s
; On gfx9 the long steps of a chain stay in LDS unless it is rewritten whole.

target triple = "amdgcn--"

; CHECK-LABEL: @integer_sum(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: row_bcast:15,
; CHECK: row_bcast:31,
; CHECK: readlane
; CHECK-NOT: ds.{{bpermute|swizzle}}
define i32 @integer_sum(i32 %x) {
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = xor(i32 $last, $d)
  %sum$d = add i32 $last, %moved$d
#end
  ret i32 %sum1
}

; Without active-sources, a partial wave must still add its zeros as it did.
; CHECK-LABEL: @exact_zeros(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @exact_zeros(i32 %x) "wavefold-assume"="no-active-sources" {
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = xor(i32 $last, $d)
  %sum$d = add i32 $last, %moved$d
#end
  ret i32 %sum1
}

; CHECK-LABEL: @first_lane(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: row_bcast:15,
; CHECK: row_bcast:31,
; CHECK-NOT: ds.{{bpermute|swizzle}}
define i32 @first_lane(i32 %x) {
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = down(i32 $last, $d)
  %sum$d = call i32 @llvm.smax.i32(i32 $last, i32 %moved$d)
#end
  %leads = icmp eq i32 %lane, 0
  %r = select i1 %leads, i32 %sum1, i32 0
  ret i32 %r
}

; The upper lanes count some inputs twice, and are used.
; CHECK-LABEL: @every_lane(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @every_lane(i32 %x) {
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = down(i32 $last, $d)
  %sum$d = add i32 $last, %moved$d
#end
  ret i32 %sum1
}

; CHECK-LABEL: @step_missing(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @step_missing(i32 %x) {
#lane
#for d in 32 4 from %x
  %moved$d = xor(i32 $last, $d)
  %sum$d = add i32 $last, %moved$d
#end
  ret i32 %sum4
}

; CHECK-LABEL: @step_used_elsewhere(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @step_used_elsewhere(i32 %x) {
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = xor(i32 $last, $d)
  %sum$d = add i32 $last, %moved$d
#end
  %r = mul i32 %sum1, %sum32
  ret i32 %r
}

; CHECK-LABEL: @not_commutative(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define i32 @not_commutative(i32 %x) {
#lane
#for d in 32 16 from %x
  %moved$d = xor(i32 $last, $d)
  %sum$d = sub i32 $last, %moved$d
#end
  ret i32 %sum16
}

; CHECK-LABEL: @split_words(
; CHECK: update.dpp.i64
; CHECK-NEXT: add i64
; CHECK-NEXT: update.dpp.i64
; CHECK-NEXT: add i64
; CHECK-NEXT: ret
define i64 @split_words(i64 %x) noinline {
#lane
#for d in 2 1 from %x
  %low$d = trunc i64 $last to i32
  %top$d = lshr i64 $last, 32
  %high$d = trunc i64 %top$d to i32
  %index$d = xor i32 %lane, $d
  %address$d = shl i32 %index$d, 2
  %a$d = call i32 @llvm.amdgcn.ds.bpermute(i32 %address$d, i32 %low$d)
  %b$d = call i32 @llvm.amdgcn.ds.bpermute(i32 %address$d, i32 %high$d)
  %wide$d = zext i32 %a$d to i64
  %signed$d = sext i32 %b$d to i64
  %upper$d = shl i64 %signed$d, 32
  %part$d = add i64 $last, %wide$d
  %sum$d = add i64 %part$d, %upper$d
#end
  ret i64 %sum1
}

; The order stays. After the step at 8 both halves of a row hold the same, so a rotation serves
; for the step at 4.
; CHECK-LABEL: @float_order(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
; CHECK: ds.swizzle
; CHECK: row_ror:8,
; CHECK: row_ror:{{4|12}},
define float @float_order(float %x) {
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = xor(float $last, $d)
  %sum$d = fadd float $last, %moved$d
#end
  ret float %sum1
}

; CHECK-LABEL: @float_flag(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: row_bcast:15,
; CHECK: row_bcast:31,
; CHECK: readlane
; CHECK-NOT: ds.{{bpermute|swizzle}}
define float @float_flag(float %x) {
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = xor(float $last, $d)
  %sum$d = fadd reassoc float $last, %moved$d
#end
  ret float %sum1
}

; CHECK-LABEL: @float_promise(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: row_bcast:15,
; CHECK: row_bcast:31,
; CHECK: readlane
; CHECK-NOT: ds.{{bpermute|swizzle}}
define float @float_promise(float %x) "wavefold-assume"="reassoc" {
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = xor(float $last, $d)
  %sum$d = fadd float $last, %moved$d
#end
  ret float %sum1
}

; CHECK-LABEL: @promise_covers_no_product(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute
define float @promise_covers_no_product(float %x) "wavefold-assume"="reassoc" {
#lane
#for d in 32 16 from %x
  %moved$d = xor(float $last, $d)
  %sum$d = fmul float $last, %moved$d
#end
  ret float %sum16
}

; CHECK-LABEL: @integer_scan(
; CHECK-NEXT: update.dpp.i32(i32 poison, i32 %x, row_shr:1, i32 15, i32 15, i1 true)
; CHECK-NOT: select
; CHECK: row_bcast:15, i32 10, i32 15,
; CHECK-NOT: select
; CHECK: row_bcast:31, i32 12, i32 15,
; CHECK-NEXT: add
; CHECK-NEXT: ret
define i32 @integer_scan(i32 %x) noinline {
#lane
#for d in 1 2 4 8 16 32 from %x
  %moved$d = up(i32 $last, $d)
  %sum$d = add i32 $last, %moved$d
  %kept$d = select i1 %moved$d.fits, i32 %sum$d, i32 $last
#end
  ret i32 %kept32
}

; Lane 0 gets its own bits back, since adding -0.0 would quiet a NaN.
; CHECK-LABEL: @float_scan(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: update.dpp.f32(float -0.000000e+00, float %x, row_shr:1,
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: select i1 %{{.*}}, float %x,
define float @float_scan(float %x) "wavefold-assume"="reassoc" {
#lane
#for d in 1 2 4 8 16 32 from %x
  %moved$d = up(float $last, $d)
  %sum$d = fadd float $last, %moved$d
  %kept$d = select i1 %moved$d.fits, float %sum$d, float $last
#end
  ret float %kept32
}

; CHECK-LABEL: @flushing_scan(
; CHECK-NOT: -0.0
; CHECK: ret float
define float @flushing_scan(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
#lane
#for d in 1 2 from %x
  %moved$d = up(float $last, $d)
  %sum$d = fadd float $last, %moved$d
  %kept$d = select i1 %moved$d.fits, float %sum$d, float $last
#end
  ret float %kept2
}

; CHECK-LABEL: @maximum_of_numbers(
; CHECK: call nnan float @llvm.maxnum
; CHECK: call nnan float @llvm.maxnum
define float @maximum_of_numbers(i32 %x) {
#lane
  %number = uitofp i32 %x to float
#for d in 2 1 from %number
  %moved$d = xor(float $last, $d)
  %sum$d = call float @llvm.maxnum.f32(float $last, float %moved$d)
#end
  ret float %sum1
}

; CHECK-LABEL: @maximum_may_be_nan(
; CHECK-NOT: nnan
; CHECK: ret float
define float @maximum_may_be_nan(float %x) {
#lane
#for d in 2 1 from %x
  %moved$d = xor(float $last, $d)
  %sum$d = call float @llvm.maxnum.f32(float $last, float %moved$d)
#end
  ret float %sum1
}

; CHECK-LABEL: @maximum_of_wave(
; CHECK: fcmp uno float %x, %x
; CHECK: ballot
; CHECK: call nnan float @llvm.maxnum
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: select i1 %{{.*}}, float %x
define float @maximum_of_wave(float %x) {
#lane
#for d in 32 16 8 4 2 1 from %x
  %moved$d = xor(float $last, $d)
  %sum$d = call float @llvm.maxnum.f32(float $last, float %moved$d)
#end
  ret float %sum1
}

; CHECK-LABEL: @total_before_its_select(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: %total = select i1 %is_last, i32 %[[SCAN:.*]], i32 1
; CHECK-NEXT: mul i32 %total, %[[SCAN]]
define i32 @total_before_its_select(i32 %x) {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = up(i32 $last, $d)
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %m$d.fits, i32 %t$d, i32 $last
#end
  %is_last = icmp eq i32 %lane, 63
  %total = select i1 %is_last, i32 %t32, i32 1
  %r = mul i32 %total, %s32
  ret i32 %r
}

; CHECK-LABEL: @total_in_a_lane_that_skips(
; CHECK: %total = select i1 %is_last, i32 %t32,
; CHECK-NEXT: mul i32 %total, %s32
define i32 @total_in_a_lane_that_skips(i32 %x) {
#lane
#for d in 1 2 4 8 16 32 from %x
  %m$d = up(i32 $last, $d)
  %t$d = add i32 $last, %m$d
  %s$d = select i1 %m$d.fits, i32 %t$d, i32 $last
#end
  %is_last = icmp eq i32 %lane, 0
  %total = select i1 %is_last, i32 %t32, i32 1
  %r = mul i32 %total, %s32
  ret i32 %r
}

; CHECK-LABEL: @pair_of_halves(
; CHECK-NOT: ds.{{bpermute|swizzle}}
; CHECK: row_bcast:31
define <2 x half> @pair_of_halves(<2 x half> %x) "wavefold-assume"="reassoc" {
#lane
#for d in 32 16 8 4 2 1 from %x
  %bits$d = bitcast <2 x half> $last to i32
  %word$d = xor(i32 %bits$d, $d)
  %moved$d = bitcast i32 %word$d to <2 x half>
  %sum$d = fadd <2 x half> $last, %moved$d
#end
  ret <2 x half> %sum1
}
