; The flags of --machine, its output, and what happens when a tool misbehaves.
; RUN: rm -rf %t && split-file %s %t && chmod +x %t/*.sh
; DEFINE: %{run} = wavefold run --machine -mcpu=gfx1100 %t/swap.ll
; DEFINE: %{check} = wavefold check --machine -mcpu=gfx1100 %t/swap.ll %t/after.ll

; RUN: %{run} --block=4 --arg='i32[4]=10,20,30,40' --trace | FileCheck %s --check-prefix=TRACE
; TRACE:      wave 0 [0xf] ds_swizzle_b32 v{{[0-9]+}}, v{{[0-9]+}} offset:swizzle(SWAP,1)
; TRACE-NEXT:     0: 0x14  1: 0xa  2: 0x28  3: 0x1e
; TRACE:      %p = i32[4]
; TRACE-NEXT:   20 10 40 30
; TRACE-NEXT: executed in {{[0-9]+}} steps
; TRACE:        LDS shuffles: 1 by waves, 4 by lanes
; TRACE-NEXT:   scalar memory: 1 by waves
; TRACE-NEXT:   vector memory: 2 by waves, 8 by lanes

; RUN: not %{run} --block=4 --arg='i32[3]' | FileCheck %s --check-prefix=OUTSIDE
; OUTSIDE: undefined behaviour in thread 3: an access outside its object

; RUN: wavefold --check --machine -mcpu=gfx1100 %t/swap.ll -o %t/after.ll 2>&1 \
; RUN:     | FileCheck %s --check-prefix=OPTIMIZED
; OPTIMIZED: same: 1 changed function
; RUN: %{check} --clang=clang --back-end-arg=-O1 | FileCheck %s --check-prefix=SAME
; SAME: @swap: same ({{[0-9]+}} trials, and {{[0-9]+}} of the machine code

; A back end that gets DPP wrong: the output is withheld, and the rewrite is named.
; RUN: not wavefold --check --machine --llc=%t/wrong.sh -mcpu=gfx1100 %t/swap.ll -o %t/none.ll 2>&1 \
; RUN:     | FileCheck %s --check-prefix=WRONG
; RUN: not test -e %t/none.ll
; WRONG: @swap: differs as machine code
; WRONG: through: v_mov_b32_dpp {{.*}} quad_perm:[2,3,0,1]
; WRONG: cause: rewrite 1, by lane.

; The commands of a witness replay it.
; RUN: not %{check} --llc=%t/wrong.sh > %t/witness
; RUN: sed -n 's/^.* \(wavefold run .*--machine .*\)/\1/p' %t/witness | sh > %t/replayed
; RUN: cat %t/witness %t/replayed | FileCheck %s --check-prefix=REPLAY
; REPLAY:      place:  [[PLACE:.*]]
; REPLAY-NEXT: before: [[BEFORE:[^,]*]],
; REPLAY-NEXT: after:  [[AFTER:[^,]*]],
; REPLAY:      [[PLACE]] = [[BEFORE]]
; REPLAY:      executed in
; REPLAY:      [[PLACE]] = [[AFTER]]

; RUN: not %{check} --llc=%t/loops.sh --max-steps=2000 --trials=4 | FileCheck %s --check-prefix=LOOPS
; LOOPS: @swap: undecided: in the machine code of AFTER, the step limit was reached, at s_branch
; RUN: not %{check} --llc=%t/hangs.sh --timeout=1 | FileCheck %s --check-prefix=HANGS
; HANGS: @swap: undecided: no machine code: hangs.sh did not finish in 1 s; see --timeout
; RUN: not %{check} --llc=%t/fails.sh | FileCheck %s --check-prefix=FAILS
; FAILS: @swap: undecided: the back end fails on both: fails.sh exited with status 4: error: no
; RUN: not %{check} --llc=true | FileCheck %s --check-prefix=SILENT
; SILENT: no machine code: the back end wrote no relocatable AMDGPU object file
; RUN: not %{check} --llc=%t/cuts.sh --llvm-objdump=true | FileCheck %s --check-prefix=CUT
; CUT: no machine code: the back end's object file is damaged
; RUN: not %{check} --llvm-objdump=true | FileCheck %s --check-prefix=UNLISTED
; UNLISTED: no machine code: the disassembler printed no instructions

; RUN: not wavefold run --machine %t/swap.ll 2> %t/errors
; RUN: not %{run} -mtriple=amdgcn--amdpal 2>> %t/errors
; RUN: not %{check} --llc=%t/absent 2>> %t/errors
; RUN: not %{check} --llc=llc --clang=clang 2>> %t/errors
; RUN: not %{check} --timeout=0 2>> %t/errors
; RUN: not wavefold check --llc=llc %t/swap.ll %t/after.ll 2>> %t/errors
; RUN: not wavefold --machine %t/swap.ll 2>> %t/errors
; RUN: FileCheck %s --check-prefix=ERROR < %t/errors
; ERROR:      no machine code for @swap: it names no processor; pass -mcpu
; ERROR-NEXT: only the triple amdgcn-amd-amdhsa is modelled
; ERROR-NEXT: --llc: there is no program
; ERROR-NEXT: --llc and --clang exclude each other
; ERROR-NEXT: --timeout
; ERROR-NEXT: --llc needs --machine
; ERROR-NEXT: --machine needs --check

;--- swap.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @swap(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 1055)
  store i32 %r, ptr addrspace(1) %at
  ret void
}

;--- wrong.sh
#!/bin/sh
sed 's/i32 177, /i32 78, /; s/i32 353, /i32 78, /' | llc "$@"
;--- loops.sh
#!/bin/sh
sed 's/^.* call .*update.dpp/  call void asm sideeffect "s_branch -1", ""()\n&/' | llc "$@"
;--- hangs.sh
#!/bin/sh
exec sleep 60
;--- fails.sh
#!/bin/sh
echo "error: no" >&2
exit 4
;--- cuts.sh
#!/bin/sh
llc "$@" | head -c 300
