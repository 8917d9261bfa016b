"""Triton's own LLVM, as a program that stands in for `llc -filetype=obj`.

That LLVM ends its process on IR that it cannot read or compile. So it gets wavefold's output here
first, in a child process. The checker's --machine compiles with it too. The file runs as a script,
and imports nothing but the standard library and libtriton, to start quickly.
"""

import argparse
import importlib.util
import re
import sys
from types import ModuleType

INTRINSIC_DECLARATION = re.compile(
    r'^(?:; Function Attrs: .*\n)?declare [^@\n]*@"?llvm\..*\n\n?', re.MULTILINE)
ATTRIBUTE_GROUP = re.compile(r"^attributes (#\d+) = .*\n", re.MULTILINE)
STRING = re.compile(r'"[^"\n]*"')


def without_intrinsic_declarations(module: str) -> str:
    """Each LLVM prints its own attributes on intrinsics, which an older one may not know. A reader
    declares them by itself, and then also refuses one that it lacks instead of calling it."""
    module = INTRINSIC_DECLARATION.sub("", module)
    used = set(re.findall(r"#\d+", STRING.sub("", ATTRIBUTE_GROUP.sub("", module))))
    return ATTRIBUTE_GROUP.sub(lambda group: group[0] if group[1] in used else "", module)


def command(libtriton: str, fuses_floats: bool) -> list[str]:
    """The words that run this file. `-mcpu=NAME` must follow, and the IR is read from stdin."""
    return [sys.executable, "-I", "-S", __file__, f"--libtriton={libtriton}",
            *["--fuse-floats"] * fuses_floats]


def load_libtriton(path: str) -> ModuleType:
    specification = importlib.util.spec_from_file_location("libtriton", path)
    if specification is None or specification.loader is None:
        sys.exit(f"error: '{path}' is no Python extension")
    libtriton = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(libtriton)
    return libtriton


def compile_object(libtriton: ModuleType, module: str, processor: str, fuses_floats: bool) -> bytes:
    """With the settings of Triton's amdgcn and hsaco stages."""
    libtriton.llvm.init_targets()
    features = "-real-true16" if processor.startswith("gfx11") else ""
    assembly = libtriton.llvm.translate_to_asm(
        module, libtriton.amd.TARGET_TRIPLE, processor, features, [], fuses_floats, False)
    # The assembler wants the features that the target's name has in the text.
    xnack = re.search(r'\.amdgcn_target "[^"]*:xnack\+', assembly)
    return bytes(libtriton.amd.assemble_amdgcn(assembly, processor, "+xnack" if xnack else ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--libtriton", required=True, metavar="PATH")
    parser.add_argument("--fuse-floats", action="store_true", help="Triton's enable_fp_fusion")
    parser.add_argument("-mcpu", required=True)
    # The checker passes these to llc.
    parser.add_argument("-O", choices=["3"])
    parser.add_argument("-filetype", choices=["obj"])
    parser.add_argument("-o", choices=["-"])
    arguments = parser.parse_args()
    module = without_intrinsic_declarations(sys.stdin.buffer.read().decode())
    libtriton = load_libtriton(arguments.libtriton)
    try:
        code = compile_object(libtriton, module, arguments.mcpu, arguments.fuse_floats)
    except RuntimeError as error:
        sys.exit(f"error: {error}")
    sys.stdout.buffer.write(code)


if __name__ == "__main__":
    main()
