; LLVM 23 also spells the architecture "amdgpu", and may name the processor in it.
; RUN: %fold --no-llc -mtriple=amdgpu11.00-amd-amdhsa %s | FileCheck %s --check-prefix=WAVE32
; RUN: %fold --no-llc -mtriple=amdgpu9.0a-amd-amdhsa %s | FileCheck %s --check-prefix=WAVE64
; RUN: %fold --no-llc -mtriple=amdgpu-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s --check-prefixes=WAVE64,WRITTEN
; RUN: %fold --no-llc -mtriple=amdgpu10.3-amd-amdhsa %s | FileCheck %s --check-prefix=WAVE32
; RUN: %fold --no-llc -mtriple=amdgpu9-amd-amdhsa %s | FileCheck %s --check-prefix=WAVE64
; RUN: %fold --no-llc -mtriple=amdgpu8-amd-amdhsa %s | FileCheck %s --check-prefixes=UNKNOWN,FOLDS
; RUN: %fold --no-llc -mtriple=amdgpu99.00-amd-amdhsa %s | FileCheck %s --check-prefixes=UNKNOWN,FOLDS
; RUN: %fold --no-llc -mtriple=r600-- -mcpu=gfx942 %s | FileCheck %s --check-prefixes=UNKNOWN,FOREIGN

; WAVE32: ret i32 32
; WAVE64: ret i32 64
; UNKNOWN: ret i32 %size
define i32 @size() {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}

; FOLDS: ret float 2.5
; FOREIGN: ret float %r
define float @anywhere() {
  %r = call float @llvm.amdgcn.rcp.f32(float 4.0)
  ret float %r
}

; WRITTEN: "target-cpu"="gfx942"
