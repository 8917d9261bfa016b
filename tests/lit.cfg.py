"""lit configuration: every *.ll and *.test file under tests/ is a test."""

import os
import shlex
import sys

import lit.formats

config.name = "wavefold"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".test"]
config.excludes = ["Inputs", "tools", "unit"]
config.test_source_root = os.path.join(config.source_dir, "tests")

tools = os.path.join(config.test_source_root, "tools")
config.environment["PATH"] = os.pathsep.join(
    [config.wavefold_bin_dir, config.llvm_tools_dir, os.environ["PATH"]])
config.environment["WAVEFOLD_LLVM_MAJOR"] = str(config.llvm_major)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["PYTHONPATH"] = tools
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"

# "REQUIRES: llvm-22" means that version or a later one.
config.available_features.update(f"llvm-{major}" for major in range(19, config.llvm_major + 1))
if config.sanitizers:
    config.available_features.add("sanitizers")

config.substitutions += [
    ("%fold", shlex.quote(os.path.join(tools, "fold.sh"))),
    ("%python", shlex.quote(sys.executable)),
    ("%plugin", shlex.quote(os.path.join(config.wavefold_lib_dir, "wavefold-plugin.so"))),
    ("%root", shlex.quote(config.source_dir)),
    ("%tools", shlex.quote(tools)),
]
config.substitutions += [
    (f"%{verdict}", f"{shlex.quote(os.path.join(tools, 'pair.sh'))} {verdict}")
    for verdict in ("same", "differs", "undecided")
]
