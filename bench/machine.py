#!/usr/bin/env python3
"""Runs `wavefold check --machine` on the HIP and jit corpus. It holds each kernel's machine code
against its own IR, which confirms the model, and then checks wavefold's output. Exits with 1 if any
kernel differs, if fewer than 95% are the same on some processor, or if the median kernel takes a
second beyond the time of LLVM's tools."""

import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import Build, Module, argument_parser, hip_modules, in_parallel, print_table, run

VERDICTS = ["same", "undecided", "differs"]
GOAL_SHARE = 0.95
GOAL_SECONDS = 1.0


@dataclass(frozen=True)
class Checked:
    module: Module
    lines: list[str]  # one for each kernel that was run
    own_seconds: float
    tool_seconds: float


def jit_modules(corpus: Path) -> list[Module]:
    return [Module(path.suffixes[0][1:], path) for path in sorted(corpus.glob("jit/*.gfx*.ll"))]


def flags_for(module: Module) -> list[str]:
    is_triton = module.path.name.startswith("triton")
    return [f"-mcpu={module.processor}", *["--assume=wave-aligned"] * is_triton]


def check(build: Build, module: Module, after: Path, flags: list[str]) -> Checked:
    command = [str(build.wavefold), "check", "--machine", *flags, str(module.path), str(after)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        printed = process.stdout.read()
        # Until it is reaped, Linux tells its own CPU time from that of its children.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    if process.returncode not in (0, 1, 3):
        sys.exit(f"{' '.join(command)} failed")
    seconds = [int(ticks) / os.sysconf("SC_CLK_TCK") for ticks in fields[11:15]]
    lines = [line for line in printed.splitlines() if line[0] == "@" and "not run)" not in line]
    return Checked(module, lines, sum(seconds[:2]), sum(seconds[2:]))


def verdicts_of(results: list[Checked]) -> list[str]:
    return [line.split()[1].rstrip(":") for result in results for line in result.lines]


def report(title: str, results: list[Checked]) -> bool:
    """Prints a row for each processor. True if all meet the goals."""
    rows = [[title, "kernels", *VERDICTS, "share", "median", "slowest", "own / tools"]]
    meets_goals = True
    for processor in sorted({result.module.processor for result in results if result.lines}):
        own = [result for result in results if result.module.processor == processor]
        verdicts = verdicts_of(own)
        share = verdicts.count("same") / len(verdicts)
        # A module's time, with the check of its IR, is shared among the kernels that were run.
        times = [result.own_seconds / len(result.lines) for result in own for _ in result.lines]
        ratio = sum(times) / max(sum(result.tool_seconds for result in own), 0.01)
        rows.append([processor, str(len(verdicts)), *(str(verdicts.count(v)) for v in VERDICTS),
                     f"{share:.1%}", f"{statistics.median(times):.3f} s", f"{max(times):.2f} s",
                     f"{ratio:.1f}"])
        meets_goals &= (share >= GOAL_SHARE and "differs" not in verdicts
                        and statistics.median(times) < GOAL_SECONDS)
    for result in results:
        for line in result.lines:
            if ": same" not in line:
                print(f"{result.module.path.name}: {line}")
    print_table(rows)
    return meets_goals


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with hip/, and perhaps jit/")
    parser.add_argument("--part", choices=["model", "output"], help="run only this half")
    parser.add_argument("--flags", default="", help="for the optimizer and the checker alike")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth module")
    options = parser.parse_args()
    build = Build(options.build)
    modules = (hip_modules(options.corpus) + jit_modules(options.corpus))[::options.every]
    if not modules:
        sys.exit(f"{options.corpus} holds no hip/*.gfx*.ll")

    def check_model(module: Module) -> Checked:
        return check(build, module, module.path, [*flags_for(module), "--run-unchanged"])

    def check_output(module: Module) -> Checked:
        flags = flags_for(module) + options.flags.split()
        output = build.work / "machine" / module.path.name
        output.parent.mkdir(exist_ok=True)
        run(build.wavefold, *flags, module.path, "-o", output)
        return check(build, module, output, flags)

    parts = {"model": check_model, "output": check_output}
    passed = [report(name, in_parallel(work, modules, options.jobs))
              for name, work in parts.items() if options.part in (None, name)]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
