"""lit configuration: every *.ll and *.test file under tests/ is a test."""

import os
import re
import shlex
import subprocess
import sys

import lit.formats

config.name = "wavefold"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".test"]
config.excludes = ["Inputs", "tools", "unit"]
config.test_source_root = os.path.join(config.source_dir, "tests")

tools = os.path.join(config.test_source_root, "tools")
folders = [config.wavefold_bin_dir, config.llvm_tools_dir, os.environ["PATH"]]

# With --param llvm=LIBRARY, this build's programs work on that libLLVM.
other_llvm = lit_config.params.get("llvm")
if other_llvm:
    wavefold = os.path.join(config.wavefold_bin_dir, "wavefold")
    version = subprocess.check_output([wavefold, f"--llvm={other_llvm}", "--version"], text=True)
    own_major, config.llvm_major = config.llvm_major, int(re.search(r"LLVM (\d+)", version)[1])
    config.available_features.add("other-llvm")
    config.test_exec_root = os.path.join(config.test_exec_root, f"llvm{config.llvm_major}")
    folders.insert(0, os.path.join(config.test_exec_root, "bin"))
    subprocess.check_call([os.path.join(config.test_source_root, "versions/tools/make-programs.sh"),
                           other_llvm, config.wavefold_bin_dir, folders[0]])
    config.environment["WAVEFOLD_BITCODE_WRITER"] = (
        wavefold if own_major < config.llvm_major else "wavefold")

config.environment["PATH"] = os.pathsep.join(folders)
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
    ("%prove", shlex.join([sys.executable,
                           os.path.join(config.test_source_root, "proofs/prover/prove.py")])),
    ("%expand", shlex.join([sys.executable, os.path.join(tools, "expand.py")])),
    ("%name-dpp", shlex.join([sys.executable, os.path.join(tools, "name_dpp.py")])),
    ("%python", shlex.quote(sys.executable)),
    ("%plugin", shlex.quote(os.path.join(config.wavefold_lib_dir, "wavefold-plugin.so"))),
    ("%root", shlex.quote(config.source_dir)),
    ("%tools", shlex.quote(tools)),
]
config.substitutions += [
    (f"%{verdict}", f"{shlex.quote(os.path.join(tools, 'pair.sh'))} {verdict}")
    for verdict in ("same", "differs", "undecided")
]
