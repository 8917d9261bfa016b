#!/usr/bin/env python3
"""The time that `wavefold cc` adds to a compiler's command. The goal is at most 10%.

    bench/launcher.py clang++-22 -O3 --offload-arch=gfx1100 -c kernels.hip -o kernels.o
"""

import argparse
import resource
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from harness import Build, argument_parser, print_table, run

GOAL = 1.10


@dataclass(frozen=True)
class Seconds:
    processor: float
    elapsed: float


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str | Path]) -> Seconds:
    before, start = processor_seconds(), time.perf_counter()
    run(*command)
    return Seconds(processor_seconds() - before, time.perf_counter() - start)


def summarize(name: str, plain: list[float], launched: list[float]) -> tuple[list[str], float]:
    """A row of the table, and its ratio. The two runs of a pair met the same load."""
    ratios = [ours / theirs for ours, theirs in zip(launched, plain)]
    ratio = statistics.median(ratios)
    return [name, f"{statistics.median(plain):.2f} s", f"{statistics.median(launched):.2f} s",
            f"{ratio:.3f}", f"{min(ratios):.3f} to {max(ratios):.3f}"], ratio


def main() -> None:
    parser = argument_parser(__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("--pairs", type=int, default=7, help="how often each side is run")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the compiler and its arguments")
    arguments = parser.parse_args()
    if not arguments.command or arguments.pairs < 1:
        parser.error("name a command, and at least one pair")
    commands = [arguments.command,
                [Build(arguments.build).wavefold, "cc", "--require", *arguments.command]]

    measure(commands[1])  # fills the file cache
    sides: list[list[Seconds]] = [[], []]
    for pair in range(arguments.pairs):
        for side in (pair % 2, 1 - pair % 2):
            sides[side].append(measure(commands[side]))

    processor, ratio = summarize("Processor time", *([s.processor for s in side] for side in sides))
    elapsed, _ = summarize("Elapsed time", *([s.elapsed for s in side] for side in sides))
    print_table([["Median", "Compiler", "With cc", "Ratio", "Range"], processor, elapsed])
    if ratio > GOAL:
        sys.exit(f"The ratio of processor times is over {GOAL:.2f}.")


if __name__ == "__main__":
    main()
