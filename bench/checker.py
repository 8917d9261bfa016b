#!/usr/bin/env python3
"""Runs `wavefold check` on the corpus and its optimized form, and prints the verdicts on changed
functions and the CPU time that they took. Exits with 1 if any function differs, or if a HIP
kernel does not run to its end and reach all its shuffles. With --any-ir it measures the *.ll files
of any folder instead, each of which must name its processor."""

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


def target_flags(module: Module) -> list[str]:
    return [f"-mcpu={module.processor}"] if module.processor else []


def check(build: Build, before: Module, after: Path, flags: list[str]) -> Checked:
    command = [str(build.wavefold), "check", *target_flags(before), *flags,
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
    run(*tool, *target_flags(module), module.path, "-o", path)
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


def print_verdicts(groups: dict[str, list[Checked]]) -> int:
    """Returns the exit status."""
    lines = [(result.module, line) for results in groups.values() for result in results
             for line in result.lines]
    for module, line in lines:
        if verdict_of(line) != "same":
            print(f"{Path(module.processor, module.path.name)}: {line}")
    print_table([["", "changed", *VERDICTS, "share", "median", "slowest"],
                 *(row(name, results) for name, results in groups.items())])
    return int(any(verdict_of(line) == "differs" for _, line in lines))


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with shaders/ and hip/")
    parser.add_argument("--any-ir", action="store_true", help="take the folder's own *.ll files")
    parser.add_argument("--by", choices=["wavefold", *PEERS], default="wavefold",
                        help="what rewrites the modules")
    parser.add_argument("--flags", default="", help="for the optimizer and the checker alike")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth module")
    options = parser.parse_args()
    build = Build(options.build)
    flags = options.flags.split()

    def check_rewritten(module: Module) -> Checked:
        return check(build, module, rewritten(build, module, options.by, flags), flags)

    if options.any_ir:
        modules = [Module("", path) for path in sorted(options.corpus.glob("*.ll"))]
        if not modules:
            sys.exit(f"{options.corpus} holds no *.ll")
        results = in_parallel(check_rewritten, modules[::options.every], options.jobs)
        return print_verdicts({options.corpus.name: results})

    hip = hip_modules(options.corpus)[::options.every]
    shaders = in_parallel(check_rewritten, shader_modules(options.corpus)[::options.every],
                          options.jobs)
    kernels = in_parallel(check_rewritten, hip, options.jobs)
    unchanged = in_parallel(lambda module: check(build, module, module.path, ["--run-unchanged"]),
                            hip, options.jobs)

    runs = [(result, line) for result in unchanged for line in result.lines]
    partial = [pair for pair in runs if not is_whole(pair[1])]
    for result, line in partial:
        print(f"{result.module.processor}/{result.module.path.name}: {line}")
    status = print_verdicts({"shaders": shaders, "HIP kernels": kernels})
    print(f"{len(runs) - len(partial)} of {len(runs)} HIP kernels run to the end and reach "
          "every shuffle")
    return status or int(bool(partial))


if __name__ == "__main__":
    sys.exit(main())
