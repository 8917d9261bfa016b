; DEFINE: %{opt} = opt -load-pass-plugin=%plugin -S %s
; RUN: %{opt} -passes=wavefold | FileCheck %s
; RUN: %{opt} -passes='default<O1>' | FileCheck %s
; RUN: %{opt} -passes='thinlto<O2>' | FileCheck %s
; RUN: %{opt} -passes='lto<O2>' | FileCheck %s
; LLVM's own passes leave this shuffle.
; CHECK-LABEL: @shuffle(
; CHECK-NEXT: update.dpp

; LLVM's debugging flags know the pass by its name.
; RUN: %{opt} -passes=wavefold -print-after=wavefold -disable-output 2>&1 | FileCheck %s

; Options apply in this order: the environment, flags, the pass's parameters.
; RUN: %{opt} -passes='wavefold<mcpu=gfx900;strict>' | FileCheck %s --check-prefix=WAVE64
; RUN: env WAVEFOLD_OPTIONS=-mcpu=gfx1030 %{opt} -passes=wavefold -wavefold-mcpu=gfx900 \
; RUN:     | FileCheck %s --check-prefix=WAVE64
; WAVE64-LABEL: @unnamed(
; WAVE64-NEXT: ret i32 64

; RUN: %{opt} -passes=wavefold -pass-remarks-output=%t.yaml 2>&1 | FileCheck %s --check-prefix=NOTE
; RUN: FileCheck %s --check-prefix=YAML < %t.yaml
; NOTE: warning: {{.*}}wavefold: no processor is known
; YAML: !Passed
; YAML-NEXT: Pass: wavefold
; YAML-NEXT: Name: wave.size
; YAML: !Missed

; RUN: not %{opt} -passes='wavefold<assume=reasoc>' 2>&1 | FileCheck %s --check-prefix=BAD
; RUN: not %{opt} -passes=wavefold -wavefold-assume=reasoc 2>&1 | FileCheck %s --check-prefix=BAD
; RUN: not env WAVEFOLD_OPTIONS=--assume=reasoc %{opt} -passes=wavefold 2>&1 \
; RUN:     | FileCheck %s --check-prefix=BAD
; BAD: error: {{.*}}unknown assumption 'reasoc'

; In another LLVM it says so, exits with 1, and leaves no file behind.
; RUN: rm -rf %t && mkdir %t
; RUN: not opt-%other_major -load-pass-plugin=%plugin -passes=wavefold %s -o %t/out 2>&1 \
; RUN:     | FileCheck %s --check-prefix=OTHER -DTHIS=%this_major -DTHAT=%other_major
; RUN: not clang-%other_major -target amdgcn-amd-amdhsa -nogpulib -fpass-plugin=%plugin -c %s \
; RUN:     -o %t/out 2>&1 | FileCheck %s --check-prefix=OTHER -DTHIS=%this_major -DTHAT=%other_major
; RUN: rmdir %t
; OTHER: wavefold: error: the plugin was built for LLVM [[THIS]], but this program uses LLVM [[THAT]]

target triple = "amdgcn-amd-amdhsa"

define i32 @named() "target-cpu"="gfx1100" {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}

define i32 @unnamed() {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}

define i32 @shuffle(i32 %v) "target-cpu"="gfx1100" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %partner = xor i32 %lane, 1
  %address = shl i32 %partner, 2
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %moved
}
