#!/usr/bin/env python3
"""Vector instructions inside the loops of each kernel, as static counts in clang's assembly with
and without wavefold. Exits with 1 if a kernel grows or loses occupancy, or a goal is missed."""

import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, Build, argument_parser, in_parallel, print_table, run

OWN_KERNELS = ROOT / "bench" / "quantized"
PROCESSORS = ["gfx942", "gfx1100", "gfx1201"]
WITHOUT_ROCM = ["-nogpuinc", "-nogpulib"]
# The largest percentages left of our own kernels' loops.
GOALS = {"gfx942": 55, "gfx1100": 45, "gfx1201": 45}
NO_MICROMAMBA = 77


@dataclass(frozen=True)
class Kernel:
    in_loops: int
    instructions: int
    occupancy: int


@dataclass(frozen=True)
class Job:
    clang: str
    processor: str
    path: Path


Pairs = dict[str, tuple[Kernel, Kernel]]  # before and after, by name


def count_in_loops(body: str) -> int:
    blocks = re.split(r"^(?=\.LBB|; %bb)", body, flags=re.M)
    return sum(block.count("\n\tv_") for block in blocks if re.search(r";.*\bLoop\b", block))


def read_kernels(assembly: str) -> dict[str, Kernel]:
    found = re.findall(r"^([\w.$]+): +; @.*?\n(.*?)^\.Lfunc_end(.*?)(?=^[\w.$]+: +; @|\Z)",
                       assembly, re.M | re.S)
    return {name: Kernel(count_in_loops(body), len(re.findall(r"^\t[a-z]", body, re.M)),
                         int(occupancy[1]))
            for name, body, notes in found
            if (occupancy := re.search(r"^; Occupancy: (\d+)", notes, re.M))}


def major_of(clang: str) -> str:
    return run(clang, "-dumpversion").split(".")[0]


def compile_twice(build: Build, job: Job, flags: Sequence[str]) -> tuple[str, str]:
    stem = f"{job.path.name}.{job.processor}.{major_of(job.clang)}"
    before, after = build.work / f"{stem}.before.s", build.work / f"{stem}.after.s"
    if job.path.suffix == ".ll":
        optimized = build.work / f"{stem}.ll"
        run(build.wavefold, f"-mcpu={job.processor}", job.path, "-o", optimized)
        for source, output in ((job.path, before), (optimized, after)):
            run(job.clang, "--target=amdgcn-amd-amdhsa", f"-mcpu={job.processor}", "-nogpulib",
                "-O3", "-Xclang", "-disable-llvm-passes", "-S", source, "-o", output)
    else:
        command = [job.clang, "-x", "hip", "-O3", f"--offload-arch={job.processor}", *flags,
                   "--cuda-device-only", "-S", str(job.path), "-o"]
        run(*command, before)
        run(build.wavefold, "cc", "--require", *command, after)
    return before.read_text(), after.read_text()


def measure(build: Build, job: Job, flags: Sequence[str], pattern: str) -> Pairs:
    before, after = map(read_kernels, compile_twice(build, job, flags))
    return {f"{job.path.name}: {name}": (kernel, after[name]) for name, kernel in before.items()
            if re.search(pattern, name)}


def default_compilers() -> list[str]:
    found = subprocess.run([ROOT / "tools" / "conda-environment.sh", "clang23", "clang=23"],
                           stdout=subprocess.PIPE, text=True, check=False)
    if found.returncode == NO_MICROMAMBA:
        print("clang 23: skipped")
        return ["clang-22"]
    if found.returncode != 0:
        sys.exit("clang 23 could not be installed; name the compilers with --clang")
    return ["clang-22", f"{found.stdout.strip()}/bin/clang"]


def is_for(path: Path, processor: str) -> bool:
    """IR that names its processor is for no other."""
    named = re.search(r'"target-cpu"="(\w+)"', path.read_text()) if path.suffix == ".ll" else None
    return named is None or named[1] == processor


def print_processor(processor: str, by_compiler: dict[str, Pairs], goal: int | None) -> list[str]:
    rows = [[processor]]
    names = list(dict.fromkeys(name for pairs in by_compiler.values() for name, (old, _)
                               in pairs.items() if old.in_loops))
    rows += [[name[:80]] for name in [*names, "All"]]
    missed = []
    for compiler, pairs in by_compiler.items():
        counts = [[kernel.in_loops for kernel in pairs.get(name, ())] or [0, 0] for name in names]
        before, after = (sum(pair[side] for pair in counts) for side in range(2))
        rows[0] += [compiler, "with wavefold", "left"]
        for row, (was, now) in zip(rows[1:], [*counts, [before, after]]):
            row += [str(was), str(now), f"{100 * now / max(was, 1):.0f}%"]
        if goal and 100 * after > goal * before:
            missed.append(f"{processor}, {compiler}: more than {goal}% are left")
        missed += [f"{processor}, {compiler}: {name} went from {old} to {new}"
                   for name, (old, new) in pairs.items()
                   if new.instructions > old.instructions or new.occupancy < old.occupancy]
    print()
    print_table(rows)
    return missed


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=OWN_KERNELS,
                        help="of *.hip, *.cu and *.ll files")
    parser.add_argument("--clang", action="append", help="instead of clang 22 and 23")
    parser.add_argument("--processor", action="append", help=f"instead of {', '.join(PROCESSORS)}")
    parser.add_argument("--flag", action="append",
                        help=f"for clang on sources, instead of {' '.join(WITHOUT_ROCM)}")
    parser.add_argument("--kernels", default="", metavar="REGEX", help="only those with such names")
    options = parser.parse_args()
    build = Build(options.build)
    paths = sorted(path for path in options.folder.glob("*")
                   if path.suffix in (".hip", ".cu", ".ll"))
    compilers = options.clang or default_compilers()
    jobs = [Job(clang, processor, path) for processor in options.processor or PROCESSORS
            for path in paths if is_for(path, processor) for clang in compilers]
    results = in_parallel(lambda job: measure(build, job, options.flag or WITHOUT_ROCM,
                                              options.kernels), jobs, options.jobs)
    if not any(results):
        sys.exit(f"{options.folder} holds no such kernels in *.hip, *.cu or *.ll files")

    tables: dict[str, dict[str, Pairs]] = {}
    for job, pairs in zip(jobs, results):
        table = tables.setdefault(job.processor, {})
        table.setdefault(f"clang {major_of(job.clang)}", {}).update(pairs)
    has_goals = options.folder.resolve() == OWN_KERNELS and not options.kernels
    missed = [line for processor, table in tables.items() for line in
              print_processor(processor, table, GOALS.get(processor) if has_goals else None)]
    for line in missed:
        print(f"MISSED: {line}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
