"""Runs kernels with assertions, as IR and as machine code, under launches that keep and break each
promise. A launch that keeps them must also store what the input stores."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

KERNELS = (Path(__file__).parent / "Inputs/kernels.ll").read_text()
KEEPS, TRAPS = False, True
Words = list[str]


def cases(wave: int) -> list[tuple[str, str, str, int, bool]]:
    """(promise, kernel, block, number of threads that take part, whether it traps)"""
    half = wave // 2
    return [
        ("wave-aligned", "by_id", f"{2 * wave},2", 0, KEEPS),
        ("wave-aligned", "by_id", f"{wave + 2}", 0, TRAPS),  # linear, but the last wave is short
        ("wave-aligned", "by_id", f"{half},2", 0, TRAPS),  # full, but not linear
        ("wave-aligned", "in_branch", f"{wave}", 3, KEEPS),  # it promises nothing of branches
        ("linear-ids", "by_id", f"{wave + 2}", 0, KEEPS),
        ("linear-ids", "by_id", f"{wave},1,2", 0, KEEPS),
        ("linear-ids", "by_id", f"{wave - 2},1,2", 0, TRAPS),
        ("full-waves", "by_id", f"{half},2", 0, KEEPS),
        ("full-waves", "by_id", f"{wave - 1}", 0, TRAPS),
        ("full-waves", "in_branch", f"{2 * wave}", wave, KEEPS),  # one wave skips the shuffle
        ("full-waves", "in_branch", f"{wave}", half, TRAPS),
        ("full-waves", "in_callee", f"{2 * wave}", wave, KEEPS),
        ("full-waves", "in_callee", f"{wave}", wave - 1, TRAPS),
        ("full-waves", "in_loop", f"{2 * wave}", wave, KEEPS),
        ("full-waves", "in_loop", f"{wave}", 1, TRAPS),
        ("full-waves", "folded", f"{wave}", wave, KEEPS),
        ("full-waves", "folded", f"{wave}", half, TRAPS),
    ]


def output_of(command: Words, text: str) -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def execute(module: str, kernel: str, block: str, count: int, flags: Words) -> tuple[bool, str]:
    """Whether the kernel trapped, and what it stored."""
    shown = output_of(["wavefold", "run", "-", f"--function={kernel}", f"--block={block}",
                       "--arg=i32[128]", f"--arg={count}", "--trace", *flags], module)
    stored = re.findall(r"^%out = i32\[128\]\n((?:  .*\n)+)", shown, re.MULTILINE)[0]
    return bool(re.search(r"@llvm\.trap|\bs_trap\b", shown)), stored


def test(title: str, target: Words, wave: int, prepare: Callable[[Words], str],
         ways: list[Words]) -> int:
    modules: dict[str, str] = {}
    failures = 0
    for promise, kernel, block, count, traps in cases(wave):
        if promise not in modules:
            modules[promise] = prepare([f"--assume={promise}", "--assert-assumptions"])
        for way in ways:
            trapped, stored = execute(modules[promise], kernel, block, count, target + way)
            if trapped != traps or (
                    not traps and stored != execute(KERNELS, kernel, block, count, target)[1]):
                failures += 1
                print(f"FAILED: {title} {way}: {promise}, @{kernel}({count}) in a block of {block}"
                      f" {'trapped' if trapped else 'stored ' + stored}")
    return failures


def optimized(flags: Words, module: str = KERNELS) -> str:
    return output_of(["wavefold", "-", *flags], module)


def after_o3(flags: Words) -> str:
    return output_of(["opt", "-S", "-O3"], optimized(flags))


def main() -> int:
    as_ir: list[Words] = [[]]
    both = [*as_ir, ["--machine"]]
    gfx942, gfx1100 = ["-mcpu=gfx942"], ["-mcpu=gfx1100"]
    wave64 = gfx1100 + ["-mattr=+wavefrontsize64"]
    return sum([
        test("gfx942", gfx942, 64, lambda flags: optimized(flags + gfx942), both),
        test("gfx1100", gfx1100, 32, lambda flags: optimized(flags + gfx1100), both),
        test("gfx1100, wave64", wave64, 64, lambda flags: optimized(flags + wave64), as_ir),
        test("no processor, wave32", gfx1100, 32, optimized, as_ir),
        test("no processor, wave64", gfx942, 64, optimized, as_ir),
        test("a second run", gfx942, 64,
             lambda flags: optimized(flags + gfx942, optimized(flags + gfx942)), as_ir),
        test("-O3 afterwards", gfx1100, 32, lambda flags: after_o3(flags + gfx1100),
             [["--machine"]]),
    ])


if __name__ == "__main__":
    sys.exit(main() > 0)
