#!/usr/bin/env python3
"""Compiles the kernels of kernels.py without and with wavefold, and counts what is in their machine
code. It needs no GPU."""

import argparse
import re
import time
from typing import Any

import triton
from triton.backends.compiler import GPUTarget

import wavefold.triton
from kernels import EXAMPLES

ROW_SIZE = 1024
COUNTS = ["instructions", "code bytes", "LDS shuffles"]


def compile_example(example: tuple[Any, str, str], processor: str) -> Any:
    kernel, source, result = example
    # What Triton would learn from tensors at a launch: they are aligned, and under 2 GiB.
    tensor = [["tt.divisibility", 16], ["tt.pointer_range", 32]]
    return triton.compile(
        triton.compiler.ASTSource(kernel, {"source": source, "result": result, "SIZE": "constexpr"},
                                  {"SIZE": ROW_SIZE}, {(0,): tensor, (1,): tensor}),
        target=GPUTarget("hip", processor, 64 if processor.startswith("gfx9") else 32))


def count(compiled: Any) -> list[int]:
    assembly = compiled.asm["amdgcn"]
    patterns = [r"^\t(?:s|v|ds|buffer|global|flat|scratch)_", r"^\tds_(?:b?permute|swizzle)"]
    instructions, shuffles = (len(re.findall(each, assembly, re.MULTILINE)) for each in patterns)
    return [instructions, int(re.findall(r"codeLenInByte = (\d+)", assembly)[0]), shuffles]


def print_row(name: str, cells: list[str]) -> None:
    print(f"{name:16}" + "".join(f"{cell:>16}" for cell in cells))


def compile_both(example: tuple[Any, str, str], processor: str) -> list[tuple[Any, float]]:
    """Without and with wavefold: the kernel, and the seconds that it took."""
    def timed() -> tuple[Any, float]:
        start = time.perf_counter()
        return compile_example(example, processor), time.perf_counter() - start

    wavefold.triton.disable()
    before = timed()
    wavefold.triton.enable()
    return [before, timed()]


def print_times(processor: str) -> None:
    triton.knobs.compilation.always_compile = True
    runs = [[compile_both(example, processor) for _ in range(5)] for example in EXAMPLES]
    before, after = (sum(min(pair[side][1] for pair in tries) for tries in runs) for side in (0, 1))
    print(f"  compile time: {before:.2f} s -> {after:.2f} s, {after / before:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("processors", nargs="*", default=["gfx942", "gfx1100"], metavar="PROCESSOR")
    parser.add_argument("--time", action="store_true",
                        help="also compare compile times: the best of five, without the cache")
    arguments = parser.parse_args()
    for processor in arguments.processors:
        print_row(processor, COUNTS)
        for example in EXAMPLES:
            (before, _), (after, _) = compile_both(example, processor)
            print_row(f"  {after.name}",
                      [f"{old} -> {new}" for old, new in zip(count(before), count(after))])
        if arguments.time:
            print_times(processor)


if __name__ == "__main__":
    main()
