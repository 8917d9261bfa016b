"""Whole modules and their verdicts, at the default settings. The head of each NAME.before.ll in
Inputs/verdicts gives the verdict, the reason and any flags. "not-same" is "differs" or
"undecided"."""

# RUN: %python %s %S/Inputs/verdicts

import re
import subprocess
import sys
from pathlib import Path

STATUSES = {"same": {0}, "differs": {1}, "not-same": {1, 3}}


def failure(before):
    head = dict(re.findall(r"^; (\w+): (.*)", before.read_text(), flags=re.MULTILINE))
    after = before.with_name(before.name.replace(".before.", ".after."))
    done = subprocess.run(["wavefold", "check", *head.get("flags", "").split(), before, after],
                          capture_output=True, text=True)
    if done.returncode in STATUSES[head["verdict"]]:
        return None
    return f"{before.name} should be {head['verdict']}\n{done.stdout}{done.stderr}"


def main():
    paths = sorted(Path(sys.argv[1]).glob("*.before.ll"))
    assert paths
    sys.exit("\n".join(filter(None, map(failure, paths))) or None)


main()
