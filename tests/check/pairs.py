"""Small pairs of functions and their verdicts: what the checker must allow, must catch, and must
admit that it cannot decide. Inputs/*.pairs hold them in this form:

    == VERDICT NAME [FLAG...]    then optionally ": TEXT", which the output must contain;
                                 several such lines may share one pair
    define ...                   the first line of both functions, without the brace
      line                       in both
    - line                       only in BEFORE
    + line                       only in AFTER

A line that starts with "@", "!" or "declare" goes outside the function. "@." is short for
"@llvm.amdgcn.", and intrinsics need no declaration. The processor is gfx1100 unless named.
Further arguments of this script are flags for every pair."""

# RUN: %python %s %S/Inputs %t

import re
import shlex
import subprocess
import sys
from pathlib import Path

STATUSES = {"same": 0, "differs": 1, "undecided": 3}


def module(lines, dropped):
    kept = [line.lstrip("+- ").replace("@.", "@llvm.amdgcn.") for line in lines
            if line and not line.startswith(dropped)]
    outside = [line for line in kept if line.startswith(("@", "!", "declare"))]
    head, *body = [line for line in kept if line not in outside]
    return "\n".join([*outside, head + " {", *body, "}", ""])


def replays(witness):
    """Whether the two commands of a witness, if there is one, print different things."""
    commands = re.findall(r"^ +(?:replay: )?(wavefold run .*)", witness, flags=re.MULTILINE)
    outputs = [subprocess.run(shlex.split(command), capture_output=True, text=True).stdout
               for command in commands[:2]]
    effects = [re.findall(r"^(?:  thread|undefined).*", output, flags=re.MULTILINE)
               for output in outputs]
    return not commands or (all(outputs) and effects[0] != effects[1])


def failure(title, lines, work):
    words, _, wanted = title.partition(": ")
    verdict, name, *flags = words.split() + sys.argv[3:]
    paths = [Path(f"{work}.{name}.{side}.ll") for side in ("before", "after")]
    for path, dropped in zip(paths, "+-"):
        path.write_text(module(lines, dropped))
    done = subprocess.run(["wavefold", "check", "--run-unchanged", "-mtriple=amdgcn-amd-amdhsa",
                           "-mcpu=gfx1100", *flags, *paths], capture_output=True, text=True)
    if done.returncode == STATUSES[verdict] and wanted in done.stdout and replays(done.stdout):
        return None
    return f"{title}\n{done.stdout}{done.stderr}"


def main():
    pairs = [pair for path in sorted(Path(sys.argv[1]).glob("*.pairs"))
             for pair in path.read_text().split("\n\n")]
    assert pairs
    failures = []
    for pair in pairs:
        lines = [line for line in pair.splitlines() if not line.startswith("== ")]
        for title in re.findall(r"^== (.*)", pair, flags=re.MULTILINE):
            failures += filter(None, [failure(title, lines, sys.argv[2])])
    sys.exit("\n".join(failures) or None)


main()
