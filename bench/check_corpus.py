#!/usr/bin/env python3
"""Runs wavefold on the corpus, with the gfx1100 shaders for gfx1150 too. Each output must
verify, compile, and not change on a second run, and LLVM's passes must find no image or buffer
call left to improve. Exits with 1 if any does not."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from harness import (PEER_PASSES, Build, Module, argument_parser, hip_modules, in_parallel,
                     shader_modules)

# The intrinsic with its types, and the first operand if it is a constant, as a dmask is.
ACCESS = re.compile(r"call .*?@llvm\.amdgcn\.([\w.]*(?:image|buffer)\.(?!ptr\()[\w.]+)\((i32 \d+)?")
CHECKS = ["does not verify", "does not compile", "changes on a second run", "LLVM improves it"]


def accesses(text: str) -> Counter[str]:
    return Counter(" ".join(match).strip() for match in ACCESS.findall(text))


def listed(calls: Counter[str]) -> str:
    return ", ".join(f"{count} {call}" for call, count in calls.items()) or "nothing"


def problems_of(build: Build, first: Module, second: Module, compiles: bool) -> dict[str, str]:
    def tool(*command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([*command, f"-mcpu={first.processor}", first.path, "-o", "-"],
                              capture_output=True, text=True)

    problems = {}
    text = first.path.read_text()
    peer = tool(build.opt, "-S", f"-passes=verify,{PEER_PASSES}")
    if peer.returncode != 0:
        return {CHECKS[0]: peer.stderr[:200]}
    if compiles and (compiled := tool(build.llc)).returncode != 0:
        problems[CHECKS[1]] = compiled.stderr[:200]
    if second.path.read_text() != text:
        problems[CHECKS[2]] = f"see {second.path}"
    ours, theirs = accesses(text), accesses(peer.stdout)
    if ours != theirs:
        problems[CHECKS[3]] = f"{listed(ours - theirs)} => {listed(theirs - ours)}"
    return problems


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with shaders/ and hip/")
    parser.add_argument("--no-llc", action="store_true", help="leave out the slowest check")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth module")
    options = parser.parse_args()
    build = Build(options.build)

    shaders = shader_modules(options.corpus)
    merging = [Module("gfx1150", m.path) for m in shaders if m.processor == "gfx1100"]
    modules = (shaders + merging + hip_modules(options.corpus))[::options.every]
    first = build.optimize(modules, "first-run")
    second = build.optimize(first, "second-run")
    results = in_parallel(lambda pair: problems_of(build, pair[0], pair[1], not options.no_llc),
                          zip(first, second), options.jobs)

    for module, problems in zip(first, results):
        for check, detail in problems.items():
            print(f"{module.path}: {check}: {detail}")
    print(f"{len(modules)} modules")
    for check in CHECKS:
        skipped = options.no_llc and check == CHECKS[1]
        print(f"  {check}: {'not tried' if skipped else sum(check in r for r in results)}")
    return int(any(results))


if __name__ == "__main__":
    sys.exit(main())
