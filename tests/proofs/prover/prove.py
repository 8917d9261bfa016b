"""Proves with z3 that wavefold's output refines its input, for all values and for poison.

prove.py [--all-change] [OPTION...] INPUT
    Optimizes INPUT with the options, and proves each function that changed. At least one must, and
    with --all-change each but those named near_miss*.
prove.py --variants INPUT
    Optimizes nothing. Each @NAME.right* must refine @NAME, and each @NAME.wrong* must not.
"""

import re
import subprocess
import sys

from execution import Execution
from syntax import Module, Unmodelled, read_module
from terms import Script, Term, any_of, compare, script

SECONDS = 120


class Failure(Exception):
    """What stops a proof."""


def solve(problem: Script, logic: str) -> str | None:
    """Values for which the problem's claim holds, if there are any."""
    query = f"(set-logic {logic})\n{problem.text}\n(check-sat)\n"
    query += f"(get-value ({' '.join(problem.variables)}))\n"
    output = subprocess.run(["z3", "-in", f"-T:{SECONDS}"], input=query, text=True,
                            stdout=subprocess.PIPE, check=False).stdout
    verdict, _, values = output.partition("\n")
    if verdict not in ("sat", "unsat"):
        raise Failure(f"z3 gives no verdict: {output.strip()}")
    pairs = re.findall(r"\(\|?([^|()]+)\|? #(\w+)\)", values)
    return None if verdict == "unsat" else ", ".join(
        f"{name} = 0{value}" for name, value in pairs if value != "b0")


def example_of(claim: Term) -> str | None:
    opaque = script(claim, opaque_products=True)
    if not opaque.has_products:
        return solve(opaque, "QF_BV")
    return None if solve(opaque, "QF_UFBV") is None else solve(script(claim), "QF_UFBV")


def counterexample(old: Execution, new: Execution) -> str | None:
    pairs = list(zip(old.result, new.result, strict=True))
    for name, memory in old.objects.items():
        if memory.size is None:
            written = dict.fromkeys(where for _, where, _ in
                                    memory.stores + new.objects[name].stores)
            pairs += [(memory.byte_at(at), new.objects[name].byte_at(at)) for at in written]
    if example_of(~old.undefined & any_of(~x.poison for x, _ in pairs)) is None:
        raise Failure("it never gives a value, so anything would refine it")
    differs = any_of(~x.poison & (y.poison | compare("ne", x.value, y.value)) for x, y in pairs)
    return example_of(~old.undefined & (new.undefined | differs))


def judge(old: Module, name: str, new: Module, new_name: str, must_hold: bool = True) -> bool:
    try:
        example = counterexample(Execution(old, old.functions[name], True),
                                 Execution(new, new.functions[new_name], False))
    except Unmodelled as error:
        print(f"@{new_name}: not modelled: {error}", file=sys.stderr)
        return False
    except Failure as error:
        print(f"@{new_name}: {error}", file=sys.stderr)
        return False
    is_expected = (example is None) == must_hold
    print(f"@{new_name}: " + ("proved" if example is None else f"differs for {example}"),
          file=sys.stdout if is_expected else sys.stderr)
    return is_expected


def run_wavefold(options: list[str], text: str) -> Module:
    done = subprocess.run(["wavefold", *options, "-"], input=text, text=True,
                          stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(done.returncode)
    return read_module(done.stdout)


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    *options, path = sys.argv[1:]
    with sys.stdin if path == "-" else open(path, encoding="utf-8") as file:
        text = file.read()
    own = {"--all-change", "--variants"} & set(options)
    options = [option for option in options if option not in own]
    old = run_wavefold([*options, "--limit=0"], text)
    verdicts = []
    if "--variants" in own:
        for name in old.functions:
            if match := re.fullmatch(r"(.*)\.(right|wrong).*", name):
                verdicts.append(judge(old, match[1], old, name, match[2] == "right"))
    else:
        new = run_wavefold(options, text)
        for name, function in old.functions.items():
            if function.blocks != new.functions[name].blocks:
                verdicts.append(judge(old, name, new, name))
            elif "--all-change" in own and not name.startswith("near_miss"):
                print(f"@{name}: unchanged", file=sys.stderr)
                verdicts.append(False)
    if not verdicts:
        print("there is nothing to prove", file=sys.stderr)
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
