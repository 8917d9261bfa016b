#!/usr/bin/env python3
"""Runs `wavefold check` on the corpus and its optimized form, and prints the verdicts on changed
functions and the CPU time that they took. Exits with 1 if any function differs, or if a HIP
kernel does not run to its end and reach all its shuffles."""

import os
import re
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import (Build, Module, argument_parser, hip_modules, in_parallel, print_table, run,
                     shader_modules)

PEERS = {"instcombine": "-passes=instcombine<no-verify-fixpoint>", "O3": "-O3"}
VERDICTS = ["same", "undecided", "differs"]


@dataclass(frozen=True)
class Checked:
    module: Module
    lines: list[str]  # one for each function that was run
    seconds: float


def check(build: Build, before: Module, after: Path, flags: list[str]) -> Checked:
    command = [str(build.wavefold), "check", f"-mcpu={before.processor}", *flags,
               str(before.path), str(after)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1, 3):
        sys.exit(f"{' '.join(command)} failed")
    lines = [line for line in printed.splitlines() if line[0] == "@" and "not run)" not in line]
    return Checked(before, lines, usage.ru_utime + usage.ru_stime)


def rewritten(build: Build, module: Module, by: str, flags: list[str]) -> Path:
    path = build.work / "checker" / module.processor / module.path.name
    path.parent.mkdir(parents=True, exist_ok=True)
    tool = [build.opt, "-S", PEERS[by]] if by in PEERS else [str(build.wavefold), *flags]
    run(*tool, f"-mcpu={module.processor}", module.path, "-o", path)
    return path


def verdict_of(line: str) -> str:
    return line.split()[1].rstrip(":")


def row(name: str, results: list[Checked]) -> list[str]:
    verdicts = [verdict_of(line) for result in results for line in result.lines]
    # A module's time, reading it included, is shared among the functions that were run.
    times = [result.seconds / len(result.lines) for result in results for _ in result.lines] or [0]
    return [name, str(len(verdicts)), *(str(verdicts.count(verdict)) for verdict in VERDICTS),
            f"{verdicts.count('same') / max(len(verdicts), 1):.1%}",
            f"{statistics.median(times):.3f} s", f"{max(times):.3f} s"]


def is_whole(line: str) -> bool:
    shuffles = re.search(r"reached (\d+) of (\d+)", line)
    return verdict_of(line) == "same" and (not shuffles or shuffles[1] == shuffles[2])


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with shaders/ and hip/")
    parser.add_argument("--by", choices=["wavefold", *PEERS], default="wavefold",
                        help="what rewrites the modules")
    parser.add_argument("--flags", default="", help="for the optimizer and the checker alike")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth module")
    options = parser.parse_args()
    build = Build(options.build)
    flags = options.flags.split()

    def check_rewritten(module: Module) -> Checked:
        return check(build, module, rewritten(build, module, options.by, flags), flags)

    hip = hip_modules(options.corpus)[::options.every]
    shaders = in_parallel(check_rewritten, shader_modules(options.corpus)[::options.every],
                          options.jobs)
    kernels = in_parallel(check_rewritten, hip, options.jobs)
    unchanged = in_parallel(lambda module: check(build, module, module.path, ["--run-unchanged"]),
                            hip, options.jobs)

    lines = [(result, line) for result in shaders + kernels for line in result.lines]
    runs = [(result, line) for result in unchanged for line in result.lines]
    doubtful = [pair for pair in lines if verdict_of(pair[1]) != "same"]
    partial = [pair for pair in runs if not is_whole(pair[1])]
    for result, line in doubtful + partial:
        print(f"{result.module.processor}/{result.module.path.name}: {line}")
    print_table([["", "changed", *VERDICTS, "share", "median", "slowest"],
                 row("shaders", shaders), row("HIP kernels", kernels)])
    print(f"{len(runs) - len(partial)} of {len(runs)} HIP kernels run to the end and reach "
          "every shuffle")
    return int(bool(partial) or any(verdict_of(line) == "differs" for _, line in lines))


if __name__ == "__main__":
    sys.exit(main())
