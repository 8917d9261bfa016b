#!/usr/bin/env python3
"""What is left of the HIP corpus's LDS shuffles and instructions after wavefold, as static counts
in llc's assembly against clang's own output. Exits with 1 if a goal is missed."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import Build, Module, argument_parser, hip_modules, in_parallel, print_table, run

SOURCES = ["shfl", "apps", "prim"]
MODES: dict[str, list[str]] = {
    "default": [],
    "aligned": ["--assume=wave-aligned"],
    "reassoc": ["--assume=wave-aligned,reassoc"],
    "full": ["--assume=full-waves,linear-ids,reassoc"],
}

# By mode and wave size: the largest percentages left of ds_bpermute, of it and ds_swizzle, and of
# all instructions. In no mode may a kernel grow by more than 2% and two instructions.
GOALS = {("default", 32): (27, 27, 82), ("default", 64): (38, 38, 84),
         ("aligned", 32): (27, 27, 76), ("aligned", 64): (38, 38, 76)}
# Tighter ones, by mode and processor.
PROCESSOR_GOALS = {("aligned", "gfx1100"): (27, 27, 70), ("aligned", "gfx942"): (38, 38, 70),
                   ("reassoc", "gfx942"): (6, 6, 76)}
# In the mode "full": instructions and LDS operations.
KERNEL_GOALS = {
    ("gfx1100", "xor_sum_f32_w32"): (28, 0),
    ("gfx942", "xor_sum_f32_w64"): (40, 2),
    ("gfx1100", "down_sum_f32_w32"): (32, 0),
    ("gfx1100", "up_scan_f32_w32"): (41, 0),
    ("gfx942", "up_scan_f32_w64"): (39, 0),
}


@dataclass(frozen=True)
class Kernel:
    instructions: int
    bpermutes: int
    lds: int  # ds_bpermute and ds_swizzle
    occupancy: int


Kernels = dict[tuple[str, str], Kernel]  # by processor and name


def wave_size(processor: str) -> int:
    return 64 if processor.startswith("gfx9") else 32


def compile_module(build: Build, module: Module) -> Kernels:
    assembly = run(build.llc, "-O3", module.path, "-o", "-")
    kernels = {}
    for name, body, occupancy in re.findall(
            r"^(\w+): +; @.*?\n(.*?)^\.Lfunc_end.*?^; Occupancy: (\d+)", assembly, re.M | re.S):
        bpermutes = body.count("\tds_bpermute")
        kernels[module.processor, name] = Kernel(
            len(re.findall(r"^\t[a-z]", body, re.M)), bpermutes,
            bpermutes + body.count("\tds_swizzle"), int(occupancy))
    return kernels


def compile_all(build: Build, modules: list[Module], jobs: int) -> Kernels:
    parts = in_parallel(lambda module: compile_module(build, module), modules, jobs)
    return {key: kernel for part in parts for key, kernel in part.items()}


def optimize_and_check(build: Build, module: Module, mode: str) -> Module:
    """Exits unless the checker finds every function the same, by default with no assumptions."""
    output = build.work / f"{module.path.stem}.{mode}.ll"
    run(build.wavefold, *MODES[mode], module.path, "-o", output)
    run(build.wavefold, "check", *(MODES[mode] or ["--strict"]), module.path, output)
    return Module(module.processor, output)


def print_totals(before: Kernels, after: Kernels, goals_of: str | None) -> list[str]:
    rows = [["Processor", "ds_bpermute", "left", "+ ds_swizzle", "left", "Instructions", "left"]]
    missed = []
    for processor in sorted({processor for processor, _ in before}):
        rows.append([processor])
        goals = (PROCESSOR_GOALS.get((goals_of or "", processor))
                 or GOALS.get((goals_of or "", wave_size(processor))))
        for index, field in enumerate(("bpermutes", "lds", "instructions")):
            old, new = (sum(getattr(kernel, field) for key, kernel in kernels.items()
                            if key[0] == processor) for kernels in (before, after))
            rows[-1] += [f"{old} -> {new}", f"{100 * new / max(old, 1):.1f}%"]
            if goals and 100 * new > goals[index] * old:
                missed.append(f"{processor}: more than {goals[index]}% of the {field} are left")
    print_table(rows)
    return missed


def find_regressions(before: Kernels, after: Kernels) -> list[str]:
    return [f"{key[0]}: {key[1]} went from {old} to {after[key]}" for key, old in before.items()
            if after[key].instructions > old.instructions + max(2, old.instructions / 50)
            or after[key].occupancy < old.occupancy]


def print_kernels(before: Kernels, full: Kernels) -> list[str]:
    rows = [["Kernel", "Processor", "Instructions", "Goal", "LDS operations", "Goal"]]
    missed = [f"{processor}: {name} touches LDS" for (processor, name), kernel in full.items()
              if wave_size(processor) == 32 and kernel.lds
              and re.match("xor_sum|down_sum|up_scan", name)]
    for key, (instructions, lds) in KERNEL_GOALS.items():
        old, new = before[key], full[key]
        rows.append([key[1], key[0], f"{old.instructions} -> {new.instructions}",
                     str(instructions), f"{old.lds} -> {new.lds}", str(lds)])
        if new.instructions > instructions or new.lds > lds:
            missed.append(f"{key[0]}: {key[1]} is longer than its goal")
    print_table(rows)
    return missed


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--source", action="append", dest="sources",
                        help=f"measure these modules instead of {', '.join(SOURCES)}")
    options = parser.parse_args()
    build = Build(options.build)
    modules = [module for module in hip_modules(options.corpus)
               if module.path.name.split(".")[0] in (options.sources or SOURCES)]
    if not modules:
        sys.exit(f"{options.corpus} holds no such hip/*.ll; `make build/corpus` builds them")

    before = compile_all(build, modules, options.jobs)
    missed = []
    for mode, flags in MODES.items():
        outputs = [optimize_and_check(build, module, mode) for module in modules]
        after = compile_all(build, outputs, options.jobs)
        print(f"\nWith {' '.join(flags) or 'the default assumptions'}; the checker says same.")
        missed += print_totals(before, after, None if options.sources else mode)
        for line in find_regressions(before, after):
            print(f"Grew: {line}")
            missed.append(line)
        if mode == "full" and not options.sources:
            print()
            missed += print_kernels(before, after)
    for line in missed:
        print(f"MISSED: {line}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
