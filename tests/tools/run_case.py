"""run_case.py FILE: optimize FILE with its "; flags:" and match the function bodies against
its "; want:" and "; deny:" regular expressions."""

import re
import shlex
import subprocess
import sys
from pathlib import Path


def header(text, key):
    return re.findall(rf"^; {key}: (.*)$", text, re.MULTILINE)


def main(path):
    text = Path(path).read_text()
    flags = shlex.split(" ".join(header(text, "flags")))
    if "amdgcn-" not in text:  # Intel's calls, and a triple that llc knows only from LLVM 23
        flags.insert(0, "--no-llc")
    fold = Path(__file__).with_name("fold.sh")
    output = subprocess.check_output([fold, *flags, path], text=True)
    bodies = "".join(re.findall(r"^define [^\n]*\n(.*?^}\n)", output, re.MULTILINE | re.DOTALL))
    wanted, denied = header(text, "want"), header(text, "deny")
    assert wanted or denied, "the case expects nothing"
    faults = [f"missing: {pattern}" for pattern in wanted if not re.search(pattern, bodies)]
    faults += [f"present: {pattern}" for pattern in denied if re.search(pattern, bodies)]
    if faults:
        sys.exit("\n".join(faults + [bodies]))


main(sys.argv[1])
