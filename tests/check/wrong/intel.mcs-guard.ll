; RUN: %differs --mcs-textures=0 %s
; DIFFERS @one_word: a wrong value in the result
; DIFFERS @other_pixel: a wrong value in the result
; DIFFERS @uncompressed: a wrong value in the result

;--- common.ll
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32, i32, i32, i32, i32, i32, i32, ptr addrspace(196608), i32, i32, i32) nounwind memory(read)
declare <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32, i32, i32, i32, i32, i32, i32, i32) nounwind memory(read)
declare float @llvm.genx.GenISA.ldmsptr.f32.i32(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) nounwind memory(read)

;--- before.ll
; Both words must be zero.
define float @one_word(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  ret float %s1
}

; The first load reads another pixel.
define float @other_pixel(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %y, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  ret float %s1
}

; Texture 1 is not listed.
define float @uncompressed(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32 %x, i32 %y, i32 0, i32 0, i32 1, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s1 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 1, i32 0, i32 0, i32 0)
  ret float %s1
}

;--- after.ll
define float @one_word(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
entry:
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %any = or i32 %lo, %hi
  %mixed = icmp ne i32 %lo, 0
  br i1 %mixed, label %load, label %join
load:
  %s9 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  br label %join
join:
  %s1 = phi float [ %s9, %load ], [ %s0, %entry ]
  ret float %s1
}

define float @other_pixel(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
entry:
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.p196608(i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  %any = or i32 %lo, %hi
  %mixed = icmp ne i32 %any, 0
  br i1 %mixed, label %load, label %join
load:
  %s9 = call float @llvm.genx.GenISA.ldmsptr.f32.p196608(i32 1, i32 %lo, i32 %hi, i32 %y, i32 %y, i32 0, i32 0, ptr addrspace(196608) %tex, i32 0, i32 0, i32 0)
  br label %join
join:
  %s1 = phi float [ %s9, %load ], [ %s0, %entry ]
  ret float %s1
}

define float @uncompressed(ptr addrspace(196608) %tex, i32 %x, i32 %y, i1 %c, ptr addrspace(1) %out) {
entry:
  %mcs = call <2 x i32> @llvm.genx.GenISA.ldmcsptr.i32(i32 %x, i32 %y, i32 0, i32 0, i32 1, i32 0, i32 0, i32 0)
  %lo = extractelement <2 x i32> %mcs, i32 0
  %hi = extractelement <2 x i32> %mcs, i32 1
  %s0 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 0, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 1, i32 0, i32 0, i32 0)
  %any = or i32 %lo, %hi
  %mixed = icmp ne i32 %any, 0
  br i1 %mixed, label %load, label %join
load:
  %s9 = call float @llvm.genx.GenISA.ldmsptr.f32.i32(i32 1, i32 %lo, i32 %hi, i32 %x, i32 %y, i32 0, i32 0, i32 1, i32 0, i32 0, i32 0)
  br label %join
join:
  %s1 = phi float [ %s9, %load ], [ %s0, %entry ]
  ret float %s1
}
