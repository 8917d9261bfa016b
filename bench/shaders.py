#!/usr/bin/env python3
"""What wavefold adds to opt -O3 on the shader corpus, as static counts from `wavefold report`.
Exits with 1 if a goal is missed."""

import json
import sys
from pathlib import Path
from typing import Any

from harness import Build, Module, argument_parser, in_parallel, print_table, run, shader_modules

Function = dict[str, Any]

COMPILED_AS = {"gfx1030": ["gfx1030"], "gfx1100": ["gfx1100", "gfx1150", "gfx1200"]}
COUNTS = {"instructions": "Instructions", "vgprs": "VGPRs", "image_ops": "Image operations",
          "image_channels": "Image channels"}
BEST = 20
BEST_GOALS = {"instructions": 0.93, "vgprs": 0.85}


def report(build: Build, modules: list[Module], jobs: int, *options: str) -> list[Function]:
    result = json.loads(run(build.wavefold, "report", "--json", f"-j{jobs}", f"--llc={build.llc}",
                            *options, *(module.path for module in modules)))
    if result["failed"]:
        sys.exit(f"not compiled: {result['failed']}")
    functions: list[Function] = result["functions"]
    return functions


def total(functions: list[Function], side: str, count: str) -> int:
    return sum(function[side][count] or 0 for function in functions)


def share_left(function: Function) -> float:
    return total([function], "after", "instructions") / total([function], "before", "instructions")


def row(name: str, functions: list[Function]) -> list[str]:
    return [name, str(len(functions)),
            *(f"{total(functions, 'before', count):,} -> {total(functions, 'after', count):,}"
              for count in COUNTS)]


def regressions(name: str, functions: list[Function]) -> list[str]:
    found = []
    for function in functions:
        before, after = function["before"], function["after"]
        growth = after["instructions"] - before["instructions"]
        if (growth > max(2, 0.02 * before["instructions"]) or
                (after["occupancy"] or 0) < (before["occupancy"] or 0)):
            found.append(f"{name}: {Path(function['input']).name} @{function['name']}: "
                         f"{before['instructions']} -> {after['instructions']} instructions, "
                         f"occupancy {before['occupancy']} -> {after['occupancy']}")
    return found


def packing_misses(processor: str, packed: list[Function]) -> list[str]:
    best = packed[:BEST]
    return [f"{processor}: d16-pack saves too few {count}" for count, goal in BEST_GOALS.items()
            if len(best) < BEST or total(best, "after", count) > goal * total(best, "before", count)
            ]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with shaders/")
    options = parser.parse_args()
    build = Build(options.build)
    modules = in_parallel(
        lambda module: build.after_o3(module, reuse=True),
        [Module(processor, module.path) for module in shader_modules(options.corpus)
         for processor in COMPILED_AS[module.processor]], options.jobs)

    rows = [["After -O3", "Functions", *COUNTS.values()]]
    missed = []
    everything = []
    for processor in sorted({module.processor for module in modules}):
        own = [module for module in modules if module.processor == processor]
        functions = report(build, own, options.jobs)
        everything += functions
        rows.append(row(processor, functions))
        missed += regressions(processor, functions)

        packing = [module for module in own if "cvt.pkrtz" in module.path.read_text()]
        packed = [function for function in report(build, packing, options.jobs, "--assume=d16-pack")
                  if any(remark["rule"] == "image.d16" and remark["kind"] == "applied"
                         for remark in function["remarks"])]
        packed.sort(key=share_left)
        rows += [row("  d16-pack, changed", packed), row(f"  d16-pack, best {BEST}", packed[:BEST])]
        missed += regressions(f"{processor}, d16-pack", packed)
        missed += packing_misses(processor, packed)

        resolves = [module for module in own if "resolve_cs_depth" in module.path.name]
        rows.append(row("  depth resolves, r32float",
                        report(build, resolves, options.jobs, "--image-format=r32float")))

    missed += [f"the corpus does not have fewer {count}"
               for count in ("instructions", "image_channels")
               if total(everything, "after", count) >= total(everything, "before", count)]
    print_table(rows)
    for line in missed:
        print("MISSED", line)
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
