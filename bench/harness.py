"""What the benchmark scripts share: the corpus's layout, running tools, and callgrind."""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
PEER_PASSES = "function(instcombine<no-verify-fixpoint>,amdgpu-image-intrinsic-opt)"

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Module:
    processor: str
    path: Path


@dataclass(frozen=True)
class Count:
    instructions: int
    printed: str


def shader_modules(corpus: Path) -> list[Module]:
    paths = sorted(corpus.glob("shaders/gfx*/*.ll"))
    if not paths:
        sys.exit(f"{corpus} holds no shaders/gfx*/*.ll; `make build/corpus` builds them")
    return [Module(path.parent.name, path) for path in paths]


def hip_modules(corpus: Path) -> list[Module]:
    return [Module(path.suffixes[0][1:], path) for path in sorted(corpus.glob("hip/*.gfx*.ll"))]


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    return parser


def run(*command: str | Path) -> str:
    """The command's output. Exits if it fails."""
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        shown = " ".join(map(str, command[:8]))
        sys.exit(f"{shown} ended with status {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> list[Result]:
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(work, items))


class Build:
    """A build of wavefold, with a folder for what the benchmarks write."""

    def __init__(self, folder: Path) -> None:
        self.programs = folder / "bin"
        self.wavefold = self.programs / "wavefold"
        self.work = folder / "bench-work"
        if not self.wavefold.exists():
            sys.exit(f"{self.wavefold} is missing; run `make bench-build`")
        self.work.mkdir(exist_ok=True)
        self.llvm_major = re.findall(r"LLVM (\d+)", run(self.wavefold, "--version"))[0]
        self.opt = f"opt-{self.llvm_major}"
        self.llc = f"llc-{self.llvm_major}"

    def optimize(self, modules: Sequence[Module], name: str) -> list[Module]:
        """Runs wavefold on the modules, into the work folder `name`."""
        for processor in sorted({module.processor for module in modules}):
            paths = [module.path for module in modules if module.processor == processor]
            run(self.wavefold, f"-mcpu={processor}", *paths, "-o",
                f"{self.work / name / processor}/")
        return [Module(module.processor, self.work / name / module.processor / module.path.name)
                for module in modules]

    def after_o3(self, module: Module, reuse: bool) -> Module:
        output = self.work / "o3" / module.processor / module.path.name
        if not (reuse and output.exists()):
            output.parent.mkdir(parents=True, exist_ok=True)
            run(self.opt, "-O3", f"-mcpu={module.processor}", "-S", module.path, "-o", output)
        return Module(module.processor, output)

    def count(self, name: str, *command: str | Path) -> Count:
        """Instructions by callgrind, which leaves its profile in NAME.callgrind."""
        profile = self.work / f"{name}.callgrind"
        printed = run("valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}", *command)
        total = re.findall(r"^totals: (\d+)", profile.read_text(errors="replace"), re.MULTILINE)
        return Count(int(total[0]), printed.strip())

    def count_pass(self, name: str, side: str, modules: Sequence[Module]) -> Count:
        inputs = [word for module in modules for word in (module.processor, str(module.path))]
        return self.count(f"{name}.{side}", "--instr-atstart=no",
                          self.programs / "bench_instructions", side, *inputs)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(len(row[column]) for row in rows) for column in range(len(rows[0]))]
    for first, *rest in rows:
        cells = [cell.rjust(width) for cell, width in zip(rest, widths[1:])]
        print("  ".join([first.ljust(widths[0]), *cells]).rstrip())


def millions(count: int) -> str:
    return f"{count / 1e6:,.2f} M"
