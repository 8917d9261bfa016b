#!/usr/bin/env python3
"""Measures wavefold's instructions and heap on each shape of shapes.py at its full size and at
a tenth of it. Exits with 1 if a goal is missed."""

import sys
from dataclasses import dataclass

from harness import Build, Module, argument_parser, in_parallel, millions, print_table, run
from shapes import PROCESSOR, SHAPES, write_shape

MOST_GROWTH = 12
MOST_ADDED_MEMORY = 0.25
MOST_ADDED_BY_SHAPE = {
    # Every read feeds the next, so the search for demanded channels holds the whole function.
    "fetch-chain": 0.5,
    # Each operation on bytes becomes about ten instructions of IR.
    "byte-chain": 2.5,
}


@dataclass(frozen=True)
class Cost:
    rewrites: str
    instructions: int
    module_bytes: int
    added_bytes: int


def measure(build: Build, shape: str, divisor: int) -> Cost:
    path = write_shape(build.work / "shapes", shape, divisor)
    module_bytes, added_bytes = run(build.programs / "bench_memory", PROCESSOR, path).split()
    count = build.count_pass(path.stem, "wavefold", [Module(PROCESSOR, path)])
    path.unlink()
    return Cost(count.printed, count.instructions, int(module_bytes), int(added_bytes))


def row_of(build: Build, shape: str, divisor: int) -> list[str]:
    small, large = measure(build, shape, 10 * divisor), measure(build, shape, divisor)
    time = large.instructions / small.instructions
    memory = (large.module_bytes + large.added_bytes) / (small.module_bytes + small.added_bytes)
    added = max(cost.added_bytes / cost.module_bytes for cost in (small, large))
    most_added = MOST_ADDED_BY_SHAPE.get(shape, MOST_ADDED_MEMORY)
    missed = max(time, memory) > MOST_GROWTH or added > most_added
    return [shape, f"{SHAPES[shape][1] // divisor:,}", large.rewrites, millions(large.instructions),
            f"{time:.1f}x", f"{memory:.1f}x", f"{added:.0%}", f"{most_added:.0%}",
            "MISSED" if missed else ""]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--shape", action="append", choices=SHAPES, dest="shapes")
    parser.add_argument("--divisor", type=int, default=1, help="for tuning: shrink both sizes")
    options = parser.parse_args()
    build = Build(options.build)
    rows = in_parallel(lambda shape: row_of(build, shape, options.divisor),
                       options.shapes or SHAPES, options.jobs)
    print_table([["Shape", "Size", "Rewrites", "Instructions", "Their growth", "Heap growth",
                  "Memory added", "Goal", ""], *rows])
    print(f"Growth is against a tenth of the size, and its goal is at most {MOST_GROWTH}x.")
    return int(any(row[-1] for row in rows))


if __name__ == "__main__":
    sys.exit(main())
