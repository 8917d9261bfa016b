"""The checker finds each value that LLVM 22 changes in tests/cases, and no other difference.
Each witness replays: `wavefold run` gives the two values that it states."""

# REQUIRES: llvm-22
# RUN: %python %s %root/tests/cases %t.ll

import re
import shlex
import subprocess
import sys
from pathlib import Path

PASSES = "-passes=function(instcombine<no-verify-fixpoint>,amdgpu-image-intrinsic-opt)"
MISCOMPILED = {
    "bpermute_inactive_source_is_zero", "buffer_shrink_below_dword", "buffer_skip_front_wraps",
    "d16_fptrunc_rounding", "fma_legacy_zero_addend_sign", "fmed3_nan_last_ieee_off",
    "fmed3_snan_unknown_processor", "fmul_legacy_sign_of_zero", "lod_negative", "msaa_mixed_dmask",
    "rcp_denormal_result", "rsq_denormal_input", "store_sparse_dmask",
}


def replays(printed):
    lane, wave = map(int, re.search(r"lane (\d+) of wave (\d+)", printed).groups())
    thread = lane + wave * int(re.search(r", wave(\d+)", printed)[1])
    place = re.search(r"place:  (.*)", printed)[1]
    values = re.findall(r"(?:before:|after: ) (\S+), from", printed)
    commands = re.findall(r"wavefold run .*", printed)
    assert len(values) == len(commands) == 2 and values[0] != values[1], printed
    for value, command in zip(values, commands):
        ran = subprocess.run(shlex.split(command), check=True, capture_output=True, text=True)
        assert f"thread {thread}: {place} = {value}\n" in ran.stdout, printed + ran.stdout


def main():
    differing = set()
    for case in sorted(Path(sys.argv[1]).glob("*.ll")):
        flags = "".join(re.findall(r"^; flags:(.*)", case.read_text(), re.MULTILINE)).split()
        # Intel's cases have no triple, and opt 22 does not know the spelling "amdgpu".
        triple = [] if 'target triple = "amdgcn' in case.read_text() else ["-mtriple=amdgcn"]
        subprocess.run(["opt", "-S", PASSES, *triple, case, "-o", sys.argv[2]], check=True)
        checked = subprocess.run(["wavefold", "check", *flags, *triple, case, sys.argv[2]],
                                 capture_output=True, text=True)
        assert checked.returncode in (0, 1), f"{case}: {checked.stdout}{checked.stderr}"
        if checked.returncode == 1:
            differing.add(case.stem)
            replays(checked.stdout)
    assert differing == MISCOMPILED, differing ^ MISCOMPILED


main()
