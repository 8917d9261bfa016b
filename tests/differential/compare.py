"""Run wavefold and then LLVM's instcombine on generated calls, and fail where LLVM still
changes an AMDGPU call, unless refusals.py gives the reason.

instcombine also tidies ordinary instructions. To tell the two apart it runs twice, with and
without the AMDGPU target: what only the first run does is a fold that wavefold left.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

import lane_cases
import math_cases
import memory_cases
from refusals import REFUSALS, Fold

TRIPLE = 'target triple = "amdgcn-amd-amdpal"\n'
FUNCTION = re.compile(r"^define [^\n]*@f(\d+)\([^\n]*\n(.*?)^}\n", re.M | re.S)
WITNESS_ATTEMPTS = 40


def run(command, text):
    return subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True).stdout


def instcombine(text):
    return run(["opt", "-S", "-passes=instcombine<no-verify-fixpoint>"], text)


def bodies(module):
    return {int(number): body for number, body in FUNCTION.findall(module)}


def without_names(body):
    numbers = {}
    body = re.sub(r"%(?!a\d|out)[\w.]+",
                  lambda m: f"%{numbers.setdefault(m[0], len(numbers))}", body)
    return re.sub(r" #\d+|, align \d+|![\d]+", "", body)


def count_calls(body):
    return body.count("@llvm.amdgcn.")


def find_improved(ours, theirs):
    """The functions in which LLVM folds more. Some of its constant folds need no target."""
    layout = re.search(r"^target datalayout.*\n", theirs, re.M)[0]
    untargeted = bodies(instcombine(layout + re.sub(r"^target .*\n", "", ours, flags=re.M)))
    before = bodies(ours)
    return [number for number, body in bodies(theirs).items()
            if count_calls(body) < count_calls(before[number])
            or without_names(body) != without_names(untargeted[number])]


def check(before, after, numbers, trials):
    """What the checker prints for each of these functions."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "before.ll"), Path(folder, "after.ll")]
        for path, module in zip(paths, (before, after)):
            path.write_text(FUNCTION.sub(lambda m: m[0] if int(m[1]) in numbers else "", module))
        result = subprocess.run(["wavefold", "check", f"--trials={trials}", *paths], text=True,
                                stdout=subprocess.PIPE)
    if result.returncode not in (0, 1, 3):
        sys.exit("the checker failed")
    return {int(number): report for number, report in
            re.findall(r"^@f(\d+): (.*\n(?: .*\n)*)", result.stdout, re.M)}


def label(case):
    return f"{case.intrinsic} [{', '.join(case.shapes)}] on {case.setting}"


def report_refusals(cases, refused, ours, theirs):
    """Print each refusal with its witness. Return how many lack a case or a witness."""
    sampled = {number for refusal in REFUSALS if refusal.changes_values
               for number in refused[refusal][:WITNESS_ATTEMPTS]}
    reports = check(ours, theirs, sampled, trials=200)
    faults = 0
    for refusal in REFUSALS:
        print(f"refused: {refusal.name} ({len(refused[refusal])} cases)\n  {refusal.reason}")
        witness = next((number for number in refused[refusal]
                        if reports.get(number, "").startswith("differs")), None)
        if witness is not None:
            print(f"  witness: {label(cases[witness])}: {reports[witness].split('  replay')[0]}")
        elif not refused[refusal] or refusal.changes_values:
            print("  FAULT: no", "witness" if refused[refusal] else "case needs this refusal")
            faults += 1
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--check", action="store_true",
                        help="also run the checker on all of wavefold's own rewrites")
    options = parser.parse_args()
    cases = [case for group in (math_cases, lane_cases, memory_cases)
             for case in group.cases(Random(options.seed))]
    original = TRIPLE + "".join(case.text(f"f{number}") for number, case in enumerate(cases))
    ours = run(["wavefold", "-"], original)
    theirs = instcombine(ours)
    our_bodies, their_bodies = bodies(ours), bodies(theirs)
    assert len(our_bodies) == len(their_bodies) == len(cases)

    faults = 0
    refused = defaultdict(list)
    for number in find_improved(ours, theirs):
        fold = Fold(cases[number], our_bodies[number], their_bodies[number])
        refused[next((r for r in REFUSALS if r.covers(fold)), None)].append(number)
    for number in refused[None]:
        print(f"FAULT: {label(cases[number])}\n{our_bodies[number]}LLVM:\n{their_bodies[number]}")
    faults += len(refused[None]) + report_refusals(cases, refused, ours, theirs)
    if options.check:
        for number, report in check(run(["wavefold", "--limit=0", "-"], original), ours,
                                    our_bodies, trials=16).items():
            if report.startswith("differs"):
                print(f"FAULT: {label(cases[number])}\n{our_bodies[number]}{report}")
                faults += 1
    print(f"{len(cases)} cases of {len({case.intrinsic for case in cases})} intrinsics, "
          f"{faults} faults")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
