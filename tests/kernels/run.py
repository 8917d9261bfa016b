"""Puts generated kernels through wavefold and llc, and looks for faults in their machine code.

wavefold, wavefold-faults, llc and opt come from the PATH. Consecutive seeds share a module, and
with it a processor, a wave size, assumptions and a pipeline.
"""
import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from kernel import generate_kernel

KERNELS_IN_MODULE = 40
TARGETS = [("gfx90a", 64), ("gfx942", 64), ("gfx950", 64), ("gfx1030", 32), ("gfx1030", 64),
           ("gfx1100", 32), ("gfx1100", 64), ("gfx1150", 32), ("gfx1150", 64), ("gfx1201", 32),
           ("gfx1201", 64), ("gfx1250", 32)]
ASSUMPTIONS = ["active-sources", "wave-aligned", "full-waves", "linear-ids", "reassoc"]
PIPELINES = [None, None, "default<O3>", "lto-pre-link<O3>,lto<O3>"]
# LLVM has faults of these kinds that have nothing to do with lanes, above all in GlobalISel.
GENERAL_KINDS = {"abort", "fallback", "invalid", "rejected", "encoding", "failure"}
MOVES_STAY = ["-amdgpu-dpp-combine=false", "-disable-machine-sink", "-disable-machine-licm",
              "-disable-machine-cse"]
# What llc's verifier says of its own notes on which registers are live.
LIVENESS_NOTES = re.compile('has no dead flag|undefined physical register" of BUNDLE')
CROSS_LANE = re.compile("dpp|permlane", re.IGNORECASE)


@dataclass
class Target:
    llvm: int
    processor: str
    wave: int
    features: list
    assumptions: list
    global_isel: bool
    pipeline: str

    @property
    def generation(self):
        return int(self.processor[3:-2])

    @property
    def assumes_active_sources(self):
        return "active-sources" in self.assumptions

    @property
    def attributes(self):
        features = ",".join([f"+wavefrontsize{self.wave}", *self.features])
        return f'"target-cpu"="{self.processor}" "target-features"="{features}"'

    @property
    def flags(self):
        return [f"--assume={','.join(self.assumptions)}"] if self.assumptions else []

    def __str__(self):
        return " ".join([f"{self.processor} wave{self.wave}", *self.features, *self.flags,
                         *["--global-isel"] * self.global_isel,
                         *[f"then {self.pipeline}"] * bool(self.pipeline)])


def run(*words, input=None):
    return subprocess.run([str(word) for word in words], input=input, capture_output=True,
                          text=True, errors="replace")


class Tools:
    def __init__(self, options):
        self.options = options
        self.llvm = int(re.search(r"LLVM version (\d+)", run("llc", "--version").stdout)[1])
        processors = run("llc", "-mtriple=amdgcn", "-mcpu=help").stderr.split()
        self.targets = [target for target in TARGETS if target[0] in processors]
        known = run(options.wavefold, "--list=assumptions").stdout.split()
        self.assumptions = [name for name in ASSUMPTIONS if name in known]

    def target_of(self, seed):
        number = seed // KERNELS_IN_MODULE
        chooser = random.Random(f"module {number}")
        processor, wave = self.targets[number % len(self.targets)]
        share = chooser.choice([0, 0.5])
        assumptions = [name for name in ASSUMPTIONS
                       if chooser.random() < share and name in self.assumptions]
        # In turns, so that a short run has each of these and a long one has them on each target.
        turn = number + number // len(self.targets)
        global_isel, pipeline = turn % 3 == 1, PIPELINES[turn % len(PIPELINES)]
        features = []
        if self.llvm >= 22 and processor[3:5] in ("11", "12"):
            features = chooser.choice([[], [], ["+real-true16"], ["-real-true16"]])
            # With real-true16, the default on gfx11, GlobalISel crashes on plain 16-bit code.
            features = ["-real-true16"] if global_isel else features
        return Target(self.llvm, processor, wave, features, assumptions, global_isel, pipeline)

    def optimize(self, module, target):
        return run(self.options.wavefold, *target.flags, *self.options.flags, "-", input=module)

    def run_pipeline(self, module, target):
        return run("opt", "-S", f"-mcpu={target.processor}", f"-passes={target.pipeline}",
                   input=module)

    def compile(self, module, target, flags):
        """The finished run of wavefold-faults, or of the tool before it that failed."""
        if target.pipeline:
            done = self.run_pipeline(module, target)
            if done.returncode != 0:
                return done
            module = done.stdout
        selector = ["--global-isel"] * target.global_isel
        return run("wavefold-faults", "--json", "--llc=llc", *selector, *flags, "-", input=module)

    def faults(self, seeds, target, with_wavefold=True):
        """{seed: {kind: reason}}. A module on which a tool fails is halved to find the kernel.

        Without wavefold no move is fused either, which leaves only the faults that no guard helps.
        """
        flags = [] if with_wavefold else ["--llc-flag=-amdgpu-dpp-combine=false"]
        module = module_of(seeds, target)
        done = self.optimize(module, target) if with_wavefold else None
        if not done or done.returncode == 0:
            done = self.compile(done.stdout if done else module, target, flags)
        if done.stdout.startswith("{"):
            return {int(name[1:]): {fault["kind"]: fault["reason"] for fault in faults}
                    for name, faults in json.loads(done.stdout).items()}
        if len(seeds) == 1:
            kind = "unreadable" if re.search(r"<stdin>:\d|not valid", done.stderr) else "failure"
            return {seeds[0]: {kind: f"{done.args[0]}: {done.stderr.strip()[:400]}"}}
        half = len(seeds) // 2
        return {**self.faults(seeds[:half], target, with_wavefold),
                **self.faults(seeds[half:], target, with_wavefold)}

    def check(self, before, after, flags, trials=16):
        """{seed: (verdict, explanation)} for two modules."""
        with tempfile.TemporaryDirectory() as folder:
            paths = Path(folder, "before.ll"), Path(folder, "after.ll")
            paths[0].write_text(before)
            paths[1].write_text(after)
            output = run("wavefold", "check", f"--trials={trials}", *flags, *paths).stdout
        return {int(seed): (verdict, rest.strip()) for seed, verdict, rest
                in re.findall(r"^@k(\d+): (\w+)(.*(?:\n  .*)*)", output, re.MULTILINE)}

    def is_miscompiled_anyway(self, seed, target):
        """Whether the back end has a fault here that is not ours: it gets the kernel wrong with and
        without wavefold, though it may neither fuse a move nor take one out of its block."""
        before = module_of([seed], target)
        for module in before, self.optimize(before, target).stdout:
            if target.pipeline:
                module = self.run_pipeline(module, target).stdout
            # Each module gets inputs of its own, so it may take longer to meet a rare one again.
            verdict, explanation = self.check(module, module, machine_flags(target, MOVES_STAY),
                                              trials=256)[seed]
            if verdict != "differs" and "warning:" not in explanation:
                return False
        return True

    def runs_right(self, seed, target):
        module = self.optimize(module_of([seed], target), target).stdout
        if target.pipeline:
            module = self.run_pipeline(module, target).stdout
        return self.check(module, module, machine_flags(target), trials=256)[seed][0] == "same"

    def verdicts(self, seeds, target):
        before = module_of(seeds, target)
        after = self.optimize(before, target).stdout
        machine = machine_flags(target)
        if self.options.machine and not target.pipeline:
            return self.check(before, after, machine)
        verdicts = self.check(before, after, target.flags)
        if self.options.machine:
            # What opt does is not under test, so its output is held against its own IR.
            final = self.run_pipeline(after, target).stdout
            for seed, result in self.check(final, final, machine).items():
                if result[0] != "same" and verdicts[seed][0] != "differs":
                    verdicts[seed] = result
        return verdicts


def machine_flags(target, llc_flags=()):
    selector = ["-global-isel", "-global-isel-abort=0"] * target.global_isel
    return ["--machine", "--llc=llc", "--run-unchanged", *target.flags,
            *(f"--back-end-arg={flag}" for flag in [*selector, *llc_flags])]


def module_of(seeds, target):
    return "\n".join(['target triple = "amdgcn-amd-amdhsa"\n',
                      *(generate_kernel(seed, target) for seed in seeds)])


def is_general(kind, reason):
    return kind in GENERAL_KINDS and not CROSS_LANE.search(reason)


def examine(tools, seeds):
    """The faults of one module as (seed, kind, reason), and counts of what is no fault."""
    target, counts = tools.target_of(seeds[0]), Counter()
    found = [(seed, kind, reason) for seed, faults in sorted(tools.faults(seeds, target).items())
             for kind, reason in faults.items()]
    # The whole module again, since a crash may depend on what llc has compiled before.
    is_doubtful = any(is_general(*fault) for _, *fault in found)
    of_input = tools.faults(seeds, target, with_wavefold=False) if is_doubtful else {}
    faults = []
    for seed, kind, reason in found:
        # The first such fault ends a function's compilation, and hides any other.
        if is_general(kind, reason) and GENERAL_KINDS & set(of_input.get(seed, {})):
            where = f" (seed {seed}, {target}): {reason}" if tools.options.verbose else ""
            counts[f"{kind} without wavefold too{where}"] += 1
        elif is_general(kind, reason) and LIVENESS_NOTES.search(reason) and tools.runs_right(
                seed, target):
            counts[f"wrong liveness notes in llc, but right when executed (seed {seed})"] += 1
        else:
            faults.append((seed, kind, reason))
    every = tools.options.check_every
    if every and seeds[0] // KERNELS_IN_MODULE % every == 0:
        for seed, (verdict, explanation) in tools.verdicts(seeds, target).items():
            counts[f"checked: {verdict}"] += 1
            is_in_machine_code = "warning:" in explanation or (
                verdict == "differs" and explanation.startswith("as machine code"))
            if is_in_machine_code and tools.is_miscompiled_anyway(seed, target):
                counts["wrong values without wavefold too"] += 1
            elif verdict == "differs":
                faults.append((seed, verdict, explanation))
            # The input is compiled as wrongly, but a guard should have repaired it.
            elif is_in_machine_code:
                faults.append((seed, "unrepaired", explanation))
            elif verdict == "undecided" and tools.options.verbose:
                counts[f"undecided (seed {seed}, {target}){explanation}"] += 1
    return faults, counts


def parse_options():
    parser = argparse.ArgumentParser("wavefold-kernels", description=__doc__)
    parser.add_argument("--kernels", type=int, default=1, help="how many (default: 1)")
    parser.add_argument("--seed", type=int, default=0, help="of the first kernel (default: 0)")
    parser.add_argument("--check-every", type=int, default=5, metavar="N",
                        help="run the checker on one module in N, or none for 0 (default: 5)")
    parser.add_argument("--machine", action="store_true",
                        help="have the checker run the machine code as well")
    parser.add_argument("--wavefold", default="wavefold", metavar="PROGRAM",
                        help="the program under test")
    parser.add_argument("--flag", action="append", default=[], dest="flags", metavar="FLAG",
                        help="one more for wavefold, as in --flag=--disable=lane.reduce")
    parser.add_argument("--verbose", action="store_true",
                        help="also list the faults that are there without wavefold")
    parser.add_argument("--print", action="store_true", help="only print the kernels")
    parser.add_argument("-j", type=int, default=os.cpu_count(), help="modules at a time")
    return parser.parse_args()


def main():
    options = parse_options()
    tools = Tools(options)
    seeds = range(options.seed, options.seed + options.kernels)
    modules = [list(group) for _, group in groupby(seeds, lambda seed: seed // KERNELS_IN_MODULE)]
    if options.print:
        for module in modules:
            target = tools.target_of(module[0])
            print(f"; {target}\n{module_of(module, target)}")
        return 0
    faulty, counts = set(), Counter()
    with ThreadPoolExecutor(options.j) as pool:
        for faults, more in pool.map(lambda module: examine(tools, module), modules):
            counts.update(more)
            for seed, kind, reason in faults:
                print(f"seed {seed} ({tools.target_of(seed)}): {kind}: {reason}", flush=True)
                faulty.add(seed)
                counts[f"fault: {kind}"] += 1
    for name, count in sorted(counts.items()):
        print(f"{count:7} {name}")
    print(f"{len(faulty)} of {options.kernels} kernels have a fault on LLVM {tools.llvm}")
    if faulty:
        print(f"Run one alone with 'wavefold-kernels --seed={min(faulty)}'; --print shows it.")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main())
