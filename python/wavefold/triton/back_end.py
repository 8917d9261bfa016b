"""Triton's own LLVM, as a program that stands in for llc.

That LLVM ends its process on IR that it cannot read or compile. So it gets wavefold's output here,
in a child process. The checker's --machine compiles with it too. The file runs as a script,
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


def translation_arguments(module: str, processor: str, fuses_floats: bool) -> tuple[object, ...]:
    """What Triton's amdgcn stage passes to `translate_to_asm`."""
    features = "-real-true16" if processor.startswith("gfx11") else ""
    return module, "amdgcn-amd-amdhsa", processor, features, [], fuses_floats, False


def load_libtriton(path: str) -> ModuleType:
    specification = importlib.util.spec_from_file_location("libtriton", path)
    if specification is None or specification.loader is None:
        sys.exit(f"error: '{path}' is no Python extension")
    libtriton = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(libtriton)
    return libtriton


def assemble(libtriton: ModuleType, assembly: str, processor: str) -> bytes:
    # Under AddressSanitizer, the assembler wants the feature that the target has in the text.
    xnack = re.search(r'\.amdgcn_target "[^"]*:xnack\+', assembly)
    try:
        code = bytes(libtriton.amd.assemble_amdgcn(assembly, processor, "+xnack" if xnack else ""))
    except RuntimeError as error:
        sys.exit(f"error: {error}")
    # After most errors it raises nothing, and returns no bytes.
    if not code.startswith(b"\x7fELF"):
        sys.exit("error: the assembler made no object file")
    return code


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--libtriton", required=True, metavar="PATH")
    parser.add_argument("--fuse-floats", action="store_true", help="Triton's enable_fp_fusion")
    parser.add_argument("-mcpu", required=True)
    parser.add_argument("-filetype", choices=["asm", "obj"], default="asm")
    # The checker passes these to llc.
    parser.add_argument("-O", choices=["3"])
    parser.add_argument("-o", choices=["-"])
    arguments = parser.parse_args()
    module = without_intrinsic_declarations(sys.stdin.buffer.read().decode())
    libtriton = load_libtriton(arguments.libtriton)
    libtriton.llvm.init_targets()
    assembly = libtriton.llvm.translate_to_asm(
        *translation_arguments(module, arguments.mcpu, arguments.fuse_floats))
    code = assemble(libtriton, assembly, arguments.mcpu)  # for text too: it may not assemble
    sys.stdout.buffer.write(code if arguments.filetype == "obj" else assembly.encode())


if __name__ == "__main__":
    main()
