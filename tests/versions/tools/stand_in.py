"""stand_in.py LIBRARY TOOL ARGUMENT...: llc or opt, as far as the tests use them.

conda-forge has clang 23 and its libLLVM, but neither of these. The C API runs the same passes. It
cannot print encodings.
"""

import ctypes
import os
import sys
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_void_p

ASSEMBLY, OBJECT = 0, 1
POSITION_INDEPENDENT = 2
ERROR, WARNING = 0, 1
SEVERITIES = {ERROR: b"error: ", WARNING: b"warning: "}
FLAGS_WITH_A_VALUE = ("o", "mtriple", "mcpu", "mattr", "filetype", "passes")


def read_flags(words):
    """The tool's own flags by name, with the input as "", and those that are for the passes."""
    own, rest = {"": "-", "o": "-"}, []
    words = iter(words)
    for word in words:
        name, equals, value = word.lstrip("-").partition("=")
        if word == "-" or not word.startswith("-"):
            own[""] = word
        elif name in FLAGS_WITH_A_VALUE:
            own[name] = value if equals else next(words)
        elif name in ("O0", "O1", "O2", "O3"):
            own["O"] = int(name[1])
        elif name in ("S", "show-mc-encoding", "version"):
            own[name] = True
        else:
            rest.append(word)
    return own, rest


class Llvm:
    def __init__(self, path):
        self.library = ctypes.CDLL(path)

    def call(self, name, *arguments, gives=c_void_p):
        function = getattr(self.library, "LLVM" + name)
        function.restype = gives
        result = function(*(word.encode() if isinstance(word, str) else word for word in arguments))
        return c_void_p(result) if gives is c_void_p else result

    def new_context(self):
        """In which an error ends the tool, as it ends llc."""
        def report(diagnostic, _):
            severity = self.call("GetDiagInfoSeverity", c_void_p(diagnostic), gives=c_int)
            text = self.call("GetDiagInfoDescription", c_void_p(diagnostic), gives=c_char_p)
            if severity in SEVERITIES:
                os.write(2, SEVERITIES[severity] + text + b"\n")
            if severity == ERROR:
                os._exit(1)

        self.handler = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)(report)
        context = self.call("ContextCreate")
        self.call("ContextSetDiagnosticHandler", context, self.handler, None)
        return context

    def must(self, name, *arguments):
        """For the functions that return true, and a message in their last argument, on failure."""
        message = c_char_p()
        if self.call(name, *arguments, byref(message), gives=c_int):
            sys.exit(f"error: {message.value.decode()}")


def load(llvm, own, rest):
    """The input and a target machine for it."""
    llvm.call("EnablePrettyStackTrace")
    for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"):
        llvm.call("InitializeAMDGPU" + part)
    words = [word.encode() for word in ["llc", *rest]]
    llvm.call("ParseCommandLineOptions", len(words), (c_char_p * len(words))(*words), "")
    data = sys.stdin.buffer.read() if own[""] == "-" else open(own[""], "rb").read()
    buffer = llvm.call("CreateMemoryBufferWithMemoryRangeCopy", data, c_size_t(len(data)),
                       "<stdin>")
    module, target = c_void_p(), c_void_p()
    llvm.must("ParseIRInContext", llvm.new_context(), buffer, byref(module))
    triple = own.get("mtriple") or llvm.call("GetTarget", module, gives=c_char_p)
    llvm.call("SetTarget", module, triple)
    llvm.must("GetTargetFromTriple", triple, byref(target))
    machine = llvm.call("CreateTargetMachine", target, triple, own.get("mcpu", ""),
                        own.get("mattr", ""), own.get("O", 2), POSITION_INDEPENDENT, 0)
    llvm.call("SetTargetMachineAsmVerbosity", machine, 1)
    llvm.call("SetModuleDataLayout", module, llvm.call("CreateTargetDataLayout", machine))
    return module, machine


def llc(llvm, own, rest):
    module, machine = load(llvm, own, rest)
    kind = OBJECT if own.get("filetype") == "obj" else ASSEMBLY
    llvm.must("TargetMachineEmitToFile", machine, module, own["o"], kind)


def opt(llvm, own, rest):
    module, machine = load(llvm, own, rest)
    passes = own.get("passes") or f"default<O{own.get('O', 0)}>"
    error = llvm.call("RunPasses", module, passes, machine, llvm.call("CreatePassBuilderOptions"))
    if error:
        sys.exit(f"error: {llvm.call('GetErrorMessage', error, gives=c_char_p).decode()}")
    llvm.must("PrintModuleToFile", module, own["o"])


def main(library, tool, *words):
    own, rest = read_flags(words)
    llvm = Llvm(library)
    if own.get("version"):
        major = c_uint()
        llvm.call("GetVersion", byref(major), None, None)
        print(f"A stand-in on LLVM version {major.value}")
    else:
        {"llc": llc, "opt": opt}[tool](llvm, own, rest)


main(*sys.argv[1:])
