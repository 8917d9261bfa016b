; RUN: %python %tools/run_case.py %s
; why: Shrinking these loads to three halves or five dwords turns code that llc-22 compiles into code it aborts on.
; want: raw\.ptr\.buffer\.load
; want: s\.buffer\.load
; deny: call <3 x (half|i16)> @llvm\.amdgcn\.raw\.ptr\.buffer\.load
; deny: call <[567] x \w+> @llvm\.amdgcn\.s\.buffer\.load
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps half @f(ptr addrspace(8) inreg %buf, i32 %o) #0 {
  %v = call <4 x half> @llvm.amdgcn.raw.ptr.buffer.load.v4f16(ptr addrspace(8) %buf, i32 %o, i32 0, i32 0)
  %a = extractelement <4 x half> %v, i32 0
  %b = extractelement <4 x half> %v, i32 2
  %s = fadd half %a, %b
  ret half %s
}

define amdgpu_ps float @g(<4 x i32> inreg %buf, i32 inreg %o) #0 {
  %v = call <8 x float> @llvm.amdgcn.s.buffer.load.v8f32(<4 x i32> %buf, i32 %o, i32 0)
  %a = extractelement <8 x float> %v, i32 0
  %b = extractelement <8 x float> %v, i32 4
  %s = fadd float %a, %b
  ret float %s
}

attributes #0 = { "target-cpu"="gfx1030" }
