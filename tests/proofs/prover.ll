; The prover accepts each right variant and refutes each wrong one.
; RUN: %prove --variants %s

target triple = "amdgcn-amd-amdhsa"

define i32 @sum(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %s = add <4 x i8> %a, %b
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

define i32 @sum.right(i32 %x, i32 %y) {
  %a = and i32 %x, u0x7f7f7f7f
  %b = and i32 %y, u0x7f7f7f7f
  %s = add nuw i32 %a, %b
  %d = xor i32 %x, %y
  %h = and i32 %d, u0x80808080
  %r = xor i32 %s, %h
  ret i32 %r
}

define i32 @sum.wrong_carry(i32 %x, i32 %y) {
  %r = add i32 %x, %y
  ret i32 %r
}

define i32 @sum.wrong_flag(i32 %x, i32 %y) {
  %a = and i32 %x, u0x7f7f7f7f
  %b = and i32 %y, u0x7f7f7f7f
  %s = add nsw i32 %a, %b
  %d = xor i32 %x, %y
  %h = and i32 %d, u0x80808080
  %r = xor i32 %s, %h
  ret i32 %r
}

define <4 x i8> @elements(<4 x i8> %x) {
  %r = xor <4 x i8> %x, <i8 1, i8 1, i8 1, i8 1>
  ret <4 x i8> %r
}

define <4 x i8> @elements.right(<4 x i8> %x) {
  %f = freeze <4 x i8> %x
  %w = bitcast <4 x i8> %f to i32
  %s = xor i32 %w, u0x01010101
  %r = bitcast i32 %s to <4 x i8>
  ret <4 x i8> %r
}

define <4 x i8> @elements.wrong_poison_spreads(<4 x i8> %x) {
  %w = bitcast <4 x i8> %x to i32
  %s = xor i32 %w, u0x01010101
  %r = bitcast i32 %s to <4 x i8>
  ret <4 x i8> %r
}

define i32 @swap(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %s = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 5, i32 0, i32 3, i32 6>
  %i = insertelement <4 x i8> %s, i8 -1, i32 2
  %r = bitcast <4 x i8> %i to i32
  ret i32 %r
}

define i32 @swap.right(i32 %x, i32 %y) {
  %r = call i32 @llvm.amdgcn.perm(i32 %y, i32 %x, i32 u0x060d0005)
  ret i32 %r
}

define i32 @swap.wrong(i32 %x, i32 %y) {
  %r = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 u0x060d0005)
  ret i32 %r
}

@levels = internal addrspace(4) constant [4 x i8] c"\03\\A\FF"

define i8 @table(i32 %i) {
  %p = getelementptr inbounds [4 x i8], ptr addrspace(4) @levels, i32 0, i32 %i
  %r = load i8, ptr addrspace(4) %p
  ret i8 %r
}

define i8 @table.right(i32 %i) {
  %at = shl i32 %i, 3
  %w = call i32 @llvm.amdgcn.ubfe.i32(i32 u0xff415c03, i32 %at, i32 8)
  %r = trunc nuw i32 %w to i8
  ret i8 %r
}

define i8 @table.wrong(i32 %i) {
  %at = shl i32 %i, 3
  %w = call i32 @llvm.amdgcn.sbfe.i32(i32 u0xff415c03, i32 %at, i32 8)
  %r = trunc nuw i32 %w to i8
  ret i8 %r
}

define void @branches(ptr addrspace(1) %p, i8 %x) {
  %y = load i8, ptr addrspace(1) %p
  %c = icmp ult i8 %x, %y
  br i1 %c, label %join, label %subtract
subtract:
  %d = sub nuw i8 %x, %y
  br label %join
join:
  %r = phi i8 [ 0, %0 ], [ %d, %subtract ]
  store i8 %r, ptr addrspace(1) %p
  ret void
}

define void @branches.right(ptr addrspace(1) %p, i8 %x) {
  %y = load i8, ptr addrspace(1) %p
  %r = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  store i8 %r, ptr addrspace(1) %p
  ret void
}

define void @branches.wrong(ptr addrspace(1) %p, i8 %x) {
  %y = load i8, ptr addrspace(1) %p
  %r = call i8 @llvm.ssub.sat.i8(i8 %x, i8 %y)
  store i8 %r, ptr addrspace(1) %p
  ret void
}

define i32 @dot(i32 %x, i32 %y) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %x, i32 %y, i32 0, i1 false)
  ret i32 %r
}

define i32 @dot.right(i32 %x, i32 %y) {
  %r = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %x, i1 true, i32 %y, i32 0, i1 false)
  ret i32 %r
}

define i32 @dot.wrong(i32 %x, i32 %y) {
  %r = call i32 @llvm.amdgcn.sudot4(i1 false, i32 %x, i1 true, i32 %y, i32 0, i1 false)
  ret i32 %r
}
