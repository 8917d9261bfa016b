#!/usr/bin/env python3
"""Counts the instructions of wavefold and of LLVM's instcombine plus
amdgpu-image-intrinsic-opt on the same modules. Exits with 1 if a goal is missed."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from harness import (Build, Module, argument_parser, hip_modules, in_parallel, millions,
                     print_table, shader_modules)

# How many times fewer instructions than LLVM wavefold should execute.
GOALS = {"shaders": 10, "largest": 10, "settled": 15, "hip": 3, "start-up": 10}
LARGEST_SHADERS = 20


def modules_of(name: str, build: Build, corpus: Path, reuse: bool, jobs: int) -> list[Module]:
    if name == "hip":
        return hip_modules(corpus)
    shaders = shader_modules(corpus)
    if name == "shaders":
        return shaders
    if name == "largest":
        return sorted(shaders, key=lambda module: -module.path.stat().st_size)[:LARGEST_SHADERS]
    return build.optimize(in_parallel(lambda m: build.after_o3(m, reuse), shaders, jobs), name)


def count_start_up(build: Build, program: str | Path) -> int:
    empty = build.work / "empty.ll"
    empty.write_text("")
    return build.count(f"start-up.{Path(program).name}", program, "-S", empty).instructions


def count_references(name: str, build: Build, modules: Sequence[Module], reuse: bool,
                     jobs: int) -> tuple[int, int]:
    """The counts of the peer and of the bare walk."""
    saved = build.work / f"{name}.references.json"
    if not (reuse and saved.exists()):
        counts = in_parallel(lambda side: build.count_pass(name, side, modules).instructions,
                             ["peer", "walk"], jobs)
        saved.write_text(json.dumps(counts))
    peer, walk = json.loads(saved.read_text())
    return peer, walk


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with shaders/ and hip/")
    parser.add_argument("--set", action="append", choices=GOALS, dest="sets",
                        help=f"measure only this; largest is the {LARGEST_SHADERS} largest "
                        "shaders, and settled is all of them after -O3 and wavefold")
    parser.add_argument("--quick", action="store_true",
                        help="for tuning: take LLVM's counts from the last run")
    options = parser.parse_args()
    build = Build(options.build)

    rows = [["Input", "Modules", "Rewrites", "wavefold", "LLVM's passes", "LLVM / wavefold", "Goal",
             "Bare walk", "wavefold / walk", ""]]
    for name in options.sets or GOALS:
        if name == "start-up":
            ours, peer = count_start_up(build, build.wavefold), count_start_up(build, build.opt)
            sizes, floor = ["", ""], ["", ""]
        else:
            modules = modules_of(name, build, options.corpus, options.quick, options.jobs)
            count = build.count_pass(name, "wavefold", modules)
            peer, walk = count_references(name, build, modules, options.quick, options.jobs)
            ours = count.instructions
            sizes = [str(len(modules)), count.printed]
            floor = [millions(walk), f"{ours / walk:.1f}"]
        goal = GOALS[name]
        rows.append([name, *sizes, millions(ours), millions(peer), f"{peer / ours:.1f}x",
                     f"{goal}x" if goal else "", *floor,
                     "MISSED" if goal and peer < goal * ours else ""])
    print_table(rows)
    if options.quick:
        print("LLVM's counts may come from an earlier run.")
    print(f"For a profile: callgrind_annotate {build.work}/SET.wavefold.callgrind")
    return int(any(row[-1] for row in rows))


if __name__ == "__main__":
    sys.exit(main())
