#!/usr/bin/env python3
"""Measures the CPU time of `wavefold --check` on a chain of functions that each call the one
before, against a chain of a fifth of the length. Exits with 1 if the time grows too fast."""

import os
import subprocess
import sys
from collections.abc import Callable

from harness import Build, argument_parser, print_table

LENGTH = 2000
FACTOR = 5
MOST_GROWTH = 7.5
REPEATS = 3

# Whether the function at a position, of so many, has something to rewrite.
CHANGES: dict[str, Callable[[int, int], bool]] = {
    "none": lambda position, length: False,
    "the outermost": lambda position, length: position == length - 1,
    "the innermost": lambda position, length: position == 0,
    "all": lambda position, length: True,
}


def function(position: int, changes: bool) -> str:
    value = "call float @llvm.amdgcn.rcp.f32(float 2.0)" if changes else "fadd float %x, 1.0"
    result = f"call float @f{position - 1}(float %v)" if position else "fadd float %v, %x"
    return (f"define float @f{position}(float %x) {{\n"
            f"  %v = {value}\n  %r = {result}\n  ret float %r\n}}\n")


def seconds(build: Build, changed: str, length: int) -> float:
    path = build.work / "chain.ll"
    path.write_text('target triple = "amdgcn-amd-amdhsa"\n' +
                    "".join(function(i, CHANGES[changed](i, length)) for i in range(length)))
    command = [str(build.wavefold), "--check", "-mcpu=gfx1100", str(path), "-o", os.devnull]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    # Calls that nest more than 64 deep are undecided.
    if os.waitstatus_to_exitcode(status) not in (0, 3):
        sys.exit(f"{' '.join(command)} failed")
    return float(usage.ru_utime + usage.ru_stime)


def row_of(build: Build, changed: str) -> list[str]:
    short, long = (min(seconds(build, changed, length) for _ in range(REPEATS))
                   for length in (LENGTH // FACTOR, LENGTH))
    return [changed, f"{long:.2f} s", f"{long / short:.1f}x",
            "MISSED" if long / short > MOST_GROWTH else ""]


def main() -> int:
    build = Build(argument_parser(__doc__).parse_args().build)
    rows = [row_of(build, changed) for changed in CHANGES]
    print_table([["Rewritten", f"{LENGTH:,} functions", f"Against {LENGTH // FACTOR}", ""], *rows])
    print(f"The goal: at most {MOST_GROWTH}x.")
    return int(any(row[-1] for row in rows))


if __name__ == "__main__":
    sys.exit(main())
