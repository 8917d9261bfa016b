#!/usr/bin/env python3
"""Confirms the checker's model with code that AMD wrote for real hardware: runs rocPRIM's
reductions, scans, sorts and exchanges under `wavefold run`, and compares the results with the
mathematics. Exits with 1 if any is wrong."""

import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from harness import Build, Module, argument_parser, hip_modules, run

BLOCK = 256
GROUPS = 2

Command = list[str | Path]
Values = list[int]
Expected = list[int | None]  # None where the result is not specified


@dataclass(frozen=True)
class Kernel:
    name: str
    element: str
    span: int  # how many values are combined
    expect: Callable[[Values], Values]
    items: int = 1  # per thread


def totals(values: Values) -> Values:
    return [sum(values)] * len(values)


def prefix_sums(values: Values) -> Values:
    return [0, *accumulate(values)][:-1]


def striped(values: Values) -> Values:
    threads = len(values) // 4
    return [values[item * threads + thread] for thread in range(threads) for item in range(4)]


def kernels(wave: int) -> Iterator[Kernel]:
    for suffix, element, span in [("f32", "f32", wave), ("f32_w16", "f32", 16),
                                  ("f64", "f64", wave)]:
        yield Kernel(f"warp_reduce_{suffix}", element, span, totals)
        yield Kernel(f"warp_scan_{suffix}", element, span, prefix_sums)
        yield Kernel(f"warp_sort_{suffix}", element, span, sorted)
    # warp_exchange is left out: rocPRIM 5.3 omits the width from its shuffles, so every group
    # of 16 lanes gets the first group's values.
    yield Kernel("block_scan", "i32", BLOCK * 4, prefix_sums, 4)
    yield Kernel("block_sort", "i32", BLOCK, sorted)
    yield Kernel("block_radix", "i32", BLOCK * 4, sorted, 4)
    yield Kernel("block_exchange", "i32", BLOCK * 4, striped, 4)


def launch(command: Command, module: Module, name: str, groups: int,
           *buffers: tuple[str, Values]) -> list[float]:
    """The first buffer afterwards."""
    arguments = [f"--arg={element}[{len(values)}]={','.join(map(str, values))}"
                 for element, values in buffers]
    printed = run(*command, f"--function={name}", f"--block={BLOCK}",
                  f"--grid={groups}", *arguments, module.path)
    return [float(word) for word in printed.split("]\n")[1].split()[:len(buffers[0][1])]]


def segment_sums(values: Values, heads: Values, wave: int) -> Expected:
    starts = [i for i, head in enumerate(heads) if head or i % wave == 0]
    sums: Expected = [None] * len(values)
    for start, end in zip(starts, [*starts[1:], len(values)]):
        sums[start] = sum(values[start:end])
    return sums


def results(command: Command, module: Module) -> Iterator[tuple[str, list[float], Expected]]:
    wave = 64 if module.processor.startswith("gfx9") else 32
    generator = random.Random(module.processor)

    def numbers(count: int) -> Values:
        return [generator.randrange(-1000, 1000) for _ in range(count)]

    for kernel in kernels(wave):
        values = numbers(GROUPS * BLOCK * kernel.items)
        expected: Expected = [result for start in range(0, len(values), kernel.span)
                              for result in kernel.expect(values[start:start + kernel.span])]
        actual = launch(command, module, kernel.name, GROUPS, (kernel.element, values))
        yield kernel.name, actual, expected

    values = numbers(BLOCK)
    yield "block_reduce", launch(command, module, "block_reduce", 1, ("f32", values)), [
        sum(values), *values[1:]]
    heads = [int(generator.random() < 0.2) for _ in values]
    actual = launch(command, module, "warp_segscan", 1, ("f32", values), ("i32", heads))
    yield "warp_segscan", actual, segment_sums(values, heads, wave)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with hip/prim.*.ll")
    parser.add_argument("--optimized", action="store_true", help="run wavefold's output instead")
    parser.add_argument("--machine", action="store_true", help="run the machine code, not the IR")
    options = parser.parse_args()
    build = Build(options.build)
    command: Command = [build.wavefold, "run", *["--machine"] * options.machine]
    modules = [m for m in hip_modules(options.corpus) if m.path.name.startswith("prim.")]
    if not modules:
        sys.exit(f"{options.corpus} holds no hip/prim.*.ll")
    failed = False
    for module in build.optimize(modules, "rocprim") if options.optimized else modules:
        verdicts = {name: all(want is None or got == want
                              for got, want in zip(actual, expected, strict=True))
                    for name, actual, expected in results(command, module)}
        wrong = [name for name, is_right in verdicts.items() if not is_right]
        print(f"{module.processor}: {len(verdicts) - len(wrong)} of {len(verdicts)} kernels right",
              *wrong)
        failed |= bool(wrong)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
