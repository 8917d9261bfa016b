; Every kind of memory, calls and control flow: the machine code computes what the IR does.
; DEFINE: %{check} = wavefold check --machine --run-unchanged --trials=12 %s %s
; RUN: %{check} -mcpu=gfx90a
; RUN: %{check} -mcpu=gfx942
; RUN: %{check} -mcpu=gfx1030
; RUN: %{check} -mcpu=gfx1030 -mattr=+wavefrontsize64 --back-end-arg=-O0
; RUN: %{check} -mcpu=gfx1100
; RUN: %{check} -mcpu=gfx1201

target triple = "amdgcn-amd-amdhsa"

%pair = type { i8, i16, i64 }

@table = internal addrspace(4) constant [8 x i16] [i16 3, i16 -1, i16 4, i16 1, i16 -5, i16 9, i16 2, i16 6]
@hidden = private addrspace(4) constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@counts = addrspace(1) global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@own = internal addrspace(1) global [128 x i32] zeroinitializer
@tile = internal addrspace(3) global [1024 x i64] poison

define amdgpu_kernel void @arguments(ptr addrspace(1) %out, i8 %a, i16 %b, <3 x float> %c, i1 %d,
                                     ptr addrspace(4) byref(%pair) align 16 %e, double %f) #0 {
  %at = getelementptr %pair, ptr addrspace(4) %e, i32 0, i32 1
  %short = load i16, ptr addrspace(4) %at
  %wide = sext i8 %a to i16
  %sum = add i16 %wide, %b
  %chosen = select i1 %d, i16 %sum, i16 %short
  store i16 %chosen, ptr addrspace(1) %out
  %second = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <3 x float> %c, ptr addrspace(1) %second
  %third = getelementptr i8, ptr addrspace(1) %out, i32 32
  store double %f, ptr addrspace(1) %third
  ret void
}

define amdgpu_kernel void @preloaded(ptr addrspace(1) inreg %out, i32 inreg %a, i64 %b) #0 {
  %wide = zext i32 %a to i64
  %sum = add i64 %wide, %b
  store i64 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @ids(ptr addrspace(1) %out) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %gx = call i32 @llvm.amdgcn.workgroup.id.x()
  %gy = call i32 @llvm.amdgcn.workgroup.id.y()
  %gz = call i32 @llvm.amdgcn.workgroup.id.z()
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.at = getelementptr i8, ptr addrspace(4) %implicit, i32 12
  %size = load i32, ptr addrspace(4) %size.at
  %dispatch = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.at = getelementptr i8, ptr addrspace(4) %dispatch, i32 12
  %grid = load i32, ptr addrspace(4) %grid.at
  %v0 = insertelement <8 x i32> poison, i32 %x, i32 0
  %v1 = insertelement <8 x i32> %v0, i32 %y, i32 1
  %v2 = insertelement <8 x i32> %v1, i32 %z, i32 2
  %v3 = insertelement <8 x i32> %v2, i32 %gx, i32 3
  %v4 = insertelement <8 x i32> %v3, i32 %gy, i32 4
  %v5 = insertelement <8 x i32> %v4, i32 %gz, i32 5
  %v6 = insertelement <8 x i32> %v5, i32 %size, i32 6
  %v7 = insertelement <8 x i32> %v6, i32 %grid, i32 7
  store <8 x i32> %v7, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @narrow(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %byte.at = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %byte = load i8, ptr addrspace(1) %byte.at
  %short.at = getelementptr [200 x i16], ptr addrspace(1) %in, i32 -1, i32 %id
  %short = load i16, ptr addrspace(1) %short.at
  %wide = sext i8 %byte to i16
  %low = insertelement <2 x i16> poison, i16 %wide, i32 0
  %both = insertelement <2 x i16> %low, i16 %short, i32 1
  %sum = add <2 x i16> %both, <i16 300, i16 -7>
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store <2 x i16> %sum, ptr addrspace(1) %to
  %high = extractelement <2 x i16> %sum, i32 1
  %next = getelementptr i8, ptr addrspace(1) %to, i32 6
  store i16 %high, ptr addrspace(1) %next
  ret void
}

define amdgpu_kernel void @variables(ptr addrspace(1) %out, i32 %n) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = and i32 %id, 7
  %k = and i32 %n, 3
  %a.at = getelementptr i16, ptr addrspace(4) @table, i32 %i
  %a = load i16, ptr addrspace(4) %a.at
  %b.at = getelementptr i32, ptr addrspace(4) @hidden, i32 %k
  %b = load i32, ptr addrspace(4) %b.at
  %c.at = getelementptr i32, ptr addrspace(1) @counts, i32 %k
  %c = load i32, ptr addrspace(1) %c.at
  %d.at = getelementptr i32, ptr addrspace(1) @own, i32 %id
  %d = load i32, ptr addrspace(1) %d.at
  %wide = sext i16 %a to i32
  %ab = mul i32 %wide, %b
  %abc = add i32 %ab, %c
  %sum = add i32 %abc, %d
  store i32 %sum, ptr addrspace(1) %d.at
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @lds(ptr addrspace(1) %p, ptr addrspace(3) %given) "amdgpu-flat-work-group-size"="128,128" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %x = load i64, ptr addrspace(1) %at
  %own = getelementptr i64, ptr addrspace(3) @tile, i32 %id
  %far = getelementptr i64, ptr addrspace(3) %own, i32 512
  %negated = sub i64 0, %x
  store i64 %x, ptr addrspace(3) %own
  store i64 %negated, ptr addrspace(3) %far
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %peer = xor i32 %id, 127
  %a.at = getelementptr i64, ptr addrspace(3) @tile, i32 %peer
  %b.at = getelementptr i64, ptr addrspace(3) %a.at, i32 512
  %a = load i64, ptr addrspace(3) %a.at
  %b = load i64, ptr addrspace(3) %b.at
  %c.at = getelementptr i8, ptr addrspace(3) @tile, i32 %peer
  %c = load i8, ptr addrspace(3) %c.at
  %d.at = getelementptr i64, ptr addrspace(3) %given, i32 %id
  %d = load i64, ptr addrspace(3) %d.at
  %wide = sext i8 %c to i64
  %ab = xor i64 %a, %b
  %abc = add i64 %ab, %wide
  %sum = add i64 %abc, %d
  store i64 %sum, ptr addrspace(1) %at
  ret void
}

define internal i32 @pick(ptr %array, i32 %index) noinline {
  %i = and i32 %index, 63
  %at = getelementptr i32, ptr %array, i32 %i
  %x = load i32, ptr %at
  ret i32 %x
}

define internal i32 @factorial(i32 %n) noinline {
  %ends = icmp ult i32 %n, 2
  br i1 %ends, label %one, label %more
one:
  ret i32 1
more:
  %less = sub i32 %n, 1
  %rest = call i32 @factorial(i32 %less)
  %product = mul i32 %rest, %n
  ret i32 %product
}

define amdgpu_kernel void @stack_and_calls(ptr addrspace(1) %p) #0 {
entry:
  %array = alloca [64 x i32], addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  br label %fill
fill:
  %i = phi i32 [ 0, %entry ], [ %next, %fill ]
  %slot = getelementptr i32, ptr addrspace(5) %array, i32 %i
  %value = mul i32 %i, %id
  store i32 %value, ptr addrspace(5) %slot
  %next = add i32 %i, 1
  %goes_on = icmp ult i32 %next, 64
  br i1 %goes_on, label %fill, label %use
use:
  %flat = addrspacecast ptr addrspace(5) %array to ptr
  %a = call i32 @pick(ptr %flat, i32 %x)
  %few = and i32 %x, 3
  %b = call i32 @factorial(i32 %few)
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @indexed_registers(ptr addrspace(1) noalias %out,
                                             ptr addrspace(1) noalias %in, i32 %n) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <32 x i32>, ptr addrspace(1) %in, i32 %id
  %v = load <32 x i32>, ptr addrspace(1) %at
  %uniform = and i32 %n, 31
  %varying = and i32 %id, 31
  %w = insertelement <32 x i32> %v, i32 %id, i32 %uniform
  %x = extractelement <32 x i32> %w, i32 %varying
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %x, ptr addrspace(1) %to
  ret void
}

; Each thread has its own words, so all results are fixed.
define amdgpu_kernel void @atomics(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %a = getelementptr [4 x i64], ptr addrspace(1) %p, i32 %id
  %b = getelementptr i64, ptr addrspace(1) %a, i32 1
  %c = getelementptr i64, ptr addrspace(1) %a, i32 2
  %d = getelementptr i64, ptr addrspace(1) %a, i32 3
  %r0 = atomicrmw min ptr addrspace(1) %a, i32 %x syncscope("agent") monotonic
  %r1 = atomicrmw uinc_wrap ptr addrspace(1) %a, i32 %r0 syncscope("agent") monotonic
  %r2 = atomicrmw nand ptr addrspace(1) %a, i32 %r1 syncscope("agent") monotonic
  %wide = sext i32 %r2 to i64
  %r3 = atomicrmw umax ptr addrspace(1) %b, i64 %wide syncscope("agent") monotonic
  %r4 = cmpxchg ptr addrspace(1) %b, i64 %r3, i64 7 syncscope("agent") monotonic monotonic
  %real = sitofp i32 %x to float
  %r5 = atomicrmw fadd ptr addrspace(1) %c, float %real syncscope("agent") monotonic
  %local = getelementptr i64, ptr addrspace(3) @tile, i32 %id
  store i32 %x, ptr addrspace(3) %local
  %r6 = atomicrmw udec_wrap ptr addrspace(3) %local, i32 %r0 monotonic
  %r7 = cmpxchg ptr addrspace(3) %local, i32 %r0, i32 %r6 monotonic monotonic
  %r8 = atomicrmw sub ptr addrspace(3) %local, i32 %r1 monotonic
  %r9 = atomicrmw xchg ptr addrspace(3) %local, i32 %r8 monotonic
  %flat = addrspacecast ptr addrspace(1) %d to ptr
  %r10 = atomicrmw xor ptr %flat, i32 %r9 syncscope("agent") monotonic
  ret void
}

; The back end has one lane add for its wave.
define amdgpu_kernel void @shared_atomic(ptr addrspace(1) noalias %sum, ptr addrspace(1) noalias %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %old = atomicrmw add ptr addrspace(1) %sum, i32 %x syncscope("agent") monotonic
  ret void
}

; The buffer ends within the workgroup's accesses.
define amdgpu_kernel void @buffers(ptr addrspace(1) noalias %p) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %address = ptrtoint ptr addrspace(1) %p to i64
  %halves = insertelement <2 x i64> <i64 poison, i64 u0x3102700000000108>, i64 %address, i32 0
  %buffer = bitcast <2 x i64> %halves to <4 x i32>
  %offset = mul i32 %id, 16
  %v = call <4 x i32> @llvm.amdgcn.raw.buffer.load.v4i32(<4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  %x = extractelement <4 x i32> %v, i32 1
  %y = extractelement <4 x i32> %v, i32 2
  %short = trunc i32 %x to i16
  call void @llvm.amdgcn.raw.buffer.store.i16(i16 %short, <4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  %later = add i32 %offset, 12
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %x, <4 x i32> %buffer, i32 %later, i32 0, i32 0)
  %sum = add i32 %old, %y
  %to = getelementptr [1024 x i32], ptr addrspace(1) %p, i32 1, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

; Division with flushed denormals switches the mode and back.
define amdgpu_kernel void @flushing(ptr addrspace(1) %p) #0 "denormal-fp-math-f32"="preserve-sign" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x float>, ptr addrspace(1) %p, i32 %id
  %v = load <2 x float>, ptr addrspace(1) %at
  %a = extractelement <2 x float> %v, i32 0
  %b = extractelement <2 x float> %v, i32 1
  %quotient = fdiv float %a, %b
  %product = fmul float %a, %b
  %sum = fadd float %product, %a
  %low = insertelement <2 x float> poison, float %quotient, i32 0
  %both = insertelement <2 x float> %low, float %sum, i32 1
  store <2 x float> %both, ptr addrspace(1) %at
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,128" }

!0 = !{i32 128, i32 1, i32 1}
!llvm.module.flags = !{!1}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
