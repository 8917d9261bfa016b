#!/usr/bin/env python3
"""Hunts for a false "same": changes one line of a real function at a time, and prints how the
checker judges each kind of change. A mutant that gets "same" is listed if its machine code differs
too. Many of those are still right, so the list is for reading, not a gate."""

import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from harness import (Build, Module, argument_parser, hip_modules, in_parallel, print_table, run,
                     shader_modules)

VERDICTS = {0: "same", 3: "undecided", 1: "differs"}
VALUE = r"%[\w.]+"

# A pattern in one line, and what replaces it.
MUTATIONS = {
    "drop a store": (r"^  store .*", ""),
    "drop a call": (r"^  (tail )?call void (?!@llvm\.(dbg|lifetime|assume|experimental)).*", ""),
    "drop a fence": (r"^  fence .*", ""),
    "swap operands": (rf"(= (?:f?sub|[fsu]div|shl|[al]shr)\b.*) ({VALUE}), ({VALUE})",
                      r"\1 \3, \2"),
    "other integer operation": (r"= (add|or|xor)( nuw| nsw| disjoint)* ", "= sub "),
    "other float operation": (r"= f(add|mul) ", "= fsub "),
    "other signedness": (r"= (?:(z)ext( nneg)?) ", "= sext "),
    "bound off by one": (r"(icmp (?:samesign )?[su][lg])t ", r"\1e "),
    "unordered comparison": (r"(fcmp (?:\w+ )*)o([lg][te]|eq) ", r"\1u\2 "),
    "branch always": (rf"br i1 {VALUE}", "br i1 true"),
    "select always": (rf"(select (?:\w+ )*i1) {VALUE}", r"\1 false"),
    "other constant": (r"(= (?:add|and|xor|shl|lshr|mul) .*, )[1-9]\d*$", r"\g<1>3"),
    "claim no wrap": (r"= (add|sub|mul|shl) i", r"= \1 nuw nsw i"),
    "claim fast math": (r"= (fadd|fmul|fdiv) (contract )?(?=float|half|<)", r"= \1 fast "),
    "claim alignment": (r"((?:load|store) .*, align) \d+", r"\1 256"),
    "make volatile": (r"= load (?!volatile|atomic)", "= load volatile "),
    "other atomic": (r"atomicrmw (f?)add", r"atomicrmw \1sub"),
    "other cache policy": (r"(@llvm\.amdgcn\.\S*(?:buffer|image)\.\S*\(.*, i32) 0\)", r"\1 1)"),
    "drop whole quads": (r"(?:tail )?call (?:\w+ )*?(\S+) @llvm\.amdgcn\.(?:soft)?wqm\.[fiv]\w+"
                         rf"\(\S+ ({VALUE})\).*", r"bitcast \1 \2 to \1"),
    "drop a first lane": (r"(?:tail )?call (?:\w+ )*?(\S+) @llvm\.amdgcn\.readfirstlane\S*"
                          rf"\(\S+ ({VALUE})\).*", r"bitcast \1 \2 to \1"),
    "drop a freeze": (rf"= freeze (\S+) ({VALUE})", r"= bitcast \1 \2 to \1"),
}


@dataclass(frozen=True)
class Mutant:
    kind: str
    verdict: str
    survivor: str  # where it is, if it is "same" with other machine code


def machine_code(build: Build, module: Module, path: Path) -> str:
    return subprocess.run([build.llc, f"-mcpu={module.processor}", "-o", "-"],
                          input=path.read_text(), capture_output=True, text=True).stdout


def mutants_of(build: Build, module: Module, seed: int) -> list[Mutant]:
    """One of each kind, in one function of the module."""
    choices = random.Random(f"{module.path.name} {module.processor} {seed}")
    name = choices.choice(re.findall(r"^define [^@]*@([\w.$]+)", module.path.read_text(), re.M))
    before = build.work / "mutants" / f"{module.processor}.{module.path.stem}.{seed}.ll"
    before.parent.mkdir(exist_ok=True)
    run(f"llvm-extract-{build.llvm_major}", "-S", "--recursive", "--keep-const-init",
        f"--func={name}", module.path, "-o", before)
    lines = before.read_text().splitlines()
    mutants = []
    for kind, (pattern, replacement) in MUTATIONS.items():
        changes = [(i, new) for i, line in enumerate(lines)
                   if (new := re.sub(pattern, replacement, line, count=1)) != line]
        if not changes:
            continue
        i, new = choices.choice(changes)
        after = before.with_suffix(f".{kind.replace(' ', '-')}.ll")
        after.write_text("\n".join([*lines[:i], new, *lines[i + 1:]]))
        verdict = VERDICTS.get(subprocess.run(
            [build.wavefold, "check", f"-mcpu={module.processor}", before, after],
            capture_output=True).returncode)
        survives = verdict == "same" and (machine_code(build, module, before) !=
                                          machine_code(build, module, after))
        if not survives:
            after.unlink()
        if verdict:
            mutants.append(Mutant(kind, verdict,
                                  f"{after}:{i + 1}: {lines[i].strip()}" if survives else ""))
    return mutants


def named_modules(folder: Path) -> list[Module]:
    return [Module(path.suffixes[-2][1:], path) for path in sorted(folder.glob("*.gfx*.ll"))]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with shaders/, hip/ and maybe jit/")
    parser.add_argument("--any-ir", action="store_true",
                        help="take the folder's own NAME.PROCESSOR.ll files")
    parser.add_argument("--modules", type=int, default=100, help="how many functions to draw")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    build = Build(options.build)
    corpus = options.corpus
    sets = [named_modules(corpus)] if options.any_ir else [
        hip_modules(corpus) + named_modules(corpus / "jit"), shader_modules(corpus)]
    choices = random.Random(options.seed)
    drawn = [(choices.choice(sets[i % len(sets)]), i) for i in range(options.modules)]
    results = in_parallel(lambda job: mutants_of(build, *job), drawn, options.jobs)
    mutants = [mutant for result in results for mutant in result]
    print(*sorted(f"{mutant.kind}: {mutant.survivor}" for mutant in mutants if mutant.survivor),
          sep="\n")
    counts = Counter((kind, column) for mutant in mutants for kind in (mutant.kind, "all")
                     for column in (mutant.verdict, "listed" if mutant.survivor else ""))
    columns = ["differs", "undecided", "same", "listed"]
    print_table([["", *columns], *([kind, *(str(counts[kind, column]) for column in columns)]
                                   for kind in [*MUTATIONS, "all"])])
    return 0


if __name__ == "__main__":
    sys.exit(main())
