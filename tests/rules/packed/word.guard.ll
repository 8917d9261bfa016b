; RUN: %fold --only=word.guard -mcpu=gfx942 %s | FileCheck %s
; RUN: wavefold --only=word.guard -mcpu=gfx900 %s -o - | FileCheck %s --check-prefix=NO-DOT
; The input's own machine code may be wrong, so the output's is held against its IR.
; RUN: wavefold -mcpu=gfx942 %s -o %t.ll
; RUN: wavefold check -mcpu=gfx942 --trials=8 --machine --run-unchanged %t.ll %t.ll 2>&1 | FileCheck %s --check-prefix=MACHINE
; MACHINE-NOT: warning
; MACHINE: same: 16 of 16
; NO-DOT-NOT: "=v,0"(i32 %inner)

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @difference(
; CHECK: asm "", "=v,0"(i32 %inner)
define amdgpu_kernel void @difference(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %outer = mul i32 %c, %d
  %inner = mul i32 %a, %b
  %other = sub i32 %inner, %z
  %r = add i32 %outer, %other
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @shifted_product(
; CHECK: asm "", "=v,0"(i32 %inner)
define amdgpu_kernel void @shifted_product(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %outer = mul i32 %c, %d
  %inner = mul i32 %a, %b
  %other = lshr i32 %inner, 2
  %r = add i32 %outer, %other
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @low_byte_of_product(
; CHECK: asm "", "=v,0"(i32 %inner)
define amdgpu_kernel void @low_byte_of_product(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %outer = mul i32 %c, %d
  %inner = mul i32 %x, %y
  %other = and i32 %inner, 255
  %r = add i32 %outer, %other
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @scaled_factor(
; CHECK: asm "", "=v,0"(i32 %other)
define amdgpu_kernel void @scaled_factor(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %outer = mul i32 %c, %d
  %twice = shl i32 %a, 1
  %other = mul i32 %twice, %b
  %r = add i32 %outer, %other
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @vectorized(
; CHECK: asm "", "=v,0"(<4 x i32> %products)
define amdgpu_kernel void @vectorized(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %xs = bitcast i32 %x to <4 x i8>
  %ys = bitcast i32 %y to <4 x i8>
  %as = zext <4 x i8> %xs to <4 x i32>
  %bs = zext <4 x i8> %ys to <4 x i32>
  %products = mul <4 x i32> %as, %bs
  %inner = extractelement <4 x i32> %products, i32 0
  %outer = extractelement <4 x i32> %products, i32 1
  %other = xor i32 %inner, %z
  %r = add i32 %outer, %other
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @one_wider_element(
; CHECK: asm "", "=v,0"(<4 x i32> %products)
define amdgpu_kernel void @one_wider_element(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %xs = bitcast i32 %x to <4 x i8>
  %ys = bitcast i32 %y to <4 x i8>
  %as = zext <4 x i8> %xs to <4 x i32>
  %bs = zext <4 x i8> %ys to <4 x i32>
  %mixed = insertelement <4 x i32> %as, i32 %z, i32 0
  %products = mul <4 x i32> %mixed, %bs
  %inner = extractelement <4 x i32> %products, i32 2
  %outer = extractelement <4 x i32> %products, i32 1
  %other = xor i32 %inner, %z
  %r = add i32 %outer, %other
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; The back end can trace these bytes only once word.vector has rewritten them.
; CHECK-LABEL: @after_word_vector(
; CHECK: asm "", "=v,0"(i32 %inner)
define amdgpu_kernel void @after_word_vector(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %small = and i32 %x, 1061109567
  %xs = bitcast i32 %small to <4 x i8>
  %vs = add <4 x i8> %xs, splat (i8 -32)
  %ys = bitcast i32 %y to <4 x i8>
  %v3 = extractelement <4 x i8> %vs, i32 3
  %v2 = extractelement <4 x i8> %vs, i32 2
  %y0 = extractelement <4 x i8> %ys, i32 0
  %y1 = extractelement <4 x i8> %ys, i32 1
  %a = sext i8 %v3 to i32
  %b = sext i8 %y0 to i32
  %c = sext i8 %v2 to i32
  %d = sext i8 %y1 to i32
  %inner = mul i32 %a, %b
  %outer = mul i32 %c, %d
  %other = xor i32 %inner, %z
  %sum = add i32 %outer, %other
  %word = bitcast <4 x i8> %vs to i32
  %r = xor i32 %sum, %word
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @near_miss_sum(
; CHECK-NOT: asm
; CHECK: ret void
define amdgpu_kernel void @near_miss_sum(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %outer = mul i32 %c, %d
  %inner = mul i32 %a, %b
  %other = add i32 %inner, %z
  %r = add i32 %outer, %other
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @near_miss_one_product(
; CHECK-NOT: asm
; CHECK: ret void
define amdgpu_kernel void @near_miss_one_product(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %outer = mul i32 %c, %d
  %inner = mul i32 %a, %b
  %other = xor i32 %inner, %z
  %r = add i32 %z, %other
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @near_miss_nibbles(
; CHECK-NOT: asm
; CHECK: ret void
define amdgpu_kernel void @near_miss_nibbles(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %a = and i32 %x, 15
  %b = and i32 %y, 15
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %outer = mul i32 %c, %d
  %inner = mul i32 %a, %b
  %other = xor i32 %inner, %z
  %r = add i32 %outer, %other
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @picked_sign(
; CHECK: asm "", "=v,0"(i32 %s)
define amdgpu_kernel void @picked_sign(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %s = ashr i32 %x, 16
  %picked = call i32 @llvm.amdgcn.perm(i32 %s, i32 %s, i32 50529027)
  %r = call i32 @llvm.fshl.i32(i32 %y, i32 %picked, i32 8)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @near_miss_zero(
; CHECK-NOT: asm
; CHECK: ret void
define amdgpu_kernel void @near_miss_zero(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %s = lshr i32 %x, 16
  %picked = call i32 @llvm.amdgcn.perm(i32 %s, i32 %s, i32 33554432)
  %r = call i32 @llvm.fshl.i32(i32 %y, i32 %picked, i32 8)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @joined_sign(
; CHECK: asm "", "=v,0"(i32 %s)
define amdgpu_kernel void @joined_sign(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %s = ashr i32 %x, 16
  %top = lshr i32 %s, 24
  %rest = shl i32 %y, 8
  %r = or i32 %top, %rest
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; The back end can trace this byte only once word.splat has made the product a perm.
; CHECK-LABEL: @after_word_splat(
; CHECK: asm "", "=v,0"(i32 %s)
define amdgpu_kernel void @after_word_splat(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %s = ashr i32 %x, 16
  %top = lshr i32 %s, 24
  %picked = mul i32 %top, 16843009
  %r = call i32 @llvm.fshl.i32(i32 %y, i32 %picked, i32 8)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @near_miss_own_byte(
; CHECK-NOT: asm
; CHECK: ret void
define amdgpu_kernel void @near_miss_own_byte(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %s = ashr i32 %x, 16
  %picked = call i32 @llvm.amdgcn.perm(i32 %s, i32 %s, i32 16843009)
  %r = call i32 @llvm.fshl.i32(i32 %y, i32 %picked, i32 8)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @near_miss_signed_factor(
; CHECK-NOT: asm
; CHECK: ret void
define amdgpu_kernel void @near_miss_signed_factor(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %x = extractelement <4 x i32> %words, i32 0
  %y = extractelement <4 x i32> %words, i32 1
  %z = extractelement <4 x i32> %words, i32 2
  %s = ashr i32 %x, 24
  %r = mul i32 %s, %y
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %to
  ret void
}
