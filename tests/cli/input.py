# RUN: %python %s %if sanitizers %{ sanitizers %}
"""The forms that input may take, and what is said of bad input."""

import random
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from program import CPU, LLVM_MAJOR, ROOT, SHADER, ProgramTest, read, write

DEBUG_VERSION = '!llvm.module.flags = !{!0}\n!0 = !{i32 2, !"Debug Info Version", i32 3}\n'
USED_TOO_EARLY = """define i32 @f() {
  %a = add i32 %b, 1
  %b = add i32 1, 1
  ret i32 %a
}
"""


def part(target, text):
    """One module of an offload bundle."""
    mark = "; __CLANG_OFFLOAD_BUNDLE____{}__ " + target
    return f"\n{mark.format('START')}\n{text}\n{mark.format('END')}\n"


class GoodInput(ProgramTest):
    def test_a_bundle_of_one_module(self):
        bundle = part("hip-amdgcn-amd-amdhsa--gfx1100", SHADER) + part("host-x86_64-linux", "")
        for contents in (bundle, bundle.replace("\n", "\r\n").encode("utf-16")):
            write("in.ll", contents)
            self.assertRegex(self.wavefold(CPU, "in.ll").stdout, "(?s)START.*sample.lz.*END.*host")
            self.wavefold(CPU, "in.ll", "-o", "out.bc")
            self.assertIn("sample.lz", self.wavefold("out.bc").stdout)

    def test_encodings(self):
        expected = self.wavefold(CPU, "in.ll").stdout
        windows = SHADER.replace("\n", "\r\n")
        for contents in (windows, windows.encode("utf-8-sig"), windows.encode("utf-16"),
                         SHADER.rstrip()):
            write("in.ll", contents)
            self.assertEqual(self.wavefold(CPU, "in.ll").stdout, expected)

    def test_bitcode_is_told_by_content(self):
        self.wavefold(CPU, "--limit=0", "in.ll", "-o", "a b.bc")
        self.assertEqual(Path("a b.bc").read_bytes()[:2], b"BC")
        shutil.copy("a b.bc", "named as text.ll")
        self.assertIn("sample.lz", self.wavefold("named as text.ll").stdout)
        with open("a b.bc") as bitcode:
            self.assertIn("sample.lz", self.wavefold("-", stdin=bitcode).stdout)

    def test_a_long_pipe(self):
        self.assertIn("sample.lz", self.wavefold(CPU, "-", input=";\n" * 200_000 + SHADER).stdout)

    def test_an_empty_module(self):
        self.assertNotIn("define", self.wavefold(write("empty.ll", "")).stdout)

    def test_typed_pointers(self):
        write("in.ll", SHADER + "define void @old(i32 addrspace(1)* %p) {\n"
              "  store i32 0, i32 addrspace(1)* %p\n  ret void\n}\n")
        self.assertRegex(self.wavefold(CPU, "in.ll").stdout, r"(?s)sample.lz.*ptr addrspace\(1\)")


class BadInput(ProgramTest):
    def bad(self, pattern, contents):
        write("out.ll", "precious")
        self.refused(pattern, write("bad", contents), "-o", "out.ll")
        self.assertEqual(read("out.ll"), "precious")

    def bitcode(self):
        self.wavefold(CPU, "--limit=0", ROOT / "examples/resolve.ll", "-o", "in.bc")
        return Path("in.bc").read_bytes()

    def test_missing(self):
        self.refused("cannot read 'no.ll': No such file", "no.ll")

    def test_syntax_error_has_its_line(self):
        self.bad("bad:2:3: expected instruction opcode", "define void @f() {\n  rat void\n}\n")

    def test_verifier_error_has_its_line(self):
        self.bad("bad:3: invalid IR in @f: Instruction does not dominate", USED_TOO_EARLY)

    def test_invalid_with_debug_version_on_which_the_parser_aborts(self):
        self.bad("bad: invalid", USED_TOO_EARLY + DEBUG_VERSION)

    def test_nesting_that_overflows_the_parsers_stack(self):
        self.bad("too deeply nested", "@g = external global " + "{" * 1_000_000)

    def test_other_formats_are_named(self):
        self.bad("a SPIR-V module, not LLVM IR", b"\x03\x02\x23\x07\0\0\1\0")
        self.bad("GLSL source", "#version 450\n")
        self.bad("binary data", b"\1\0\2")
        self.refused("an ELF object file", sys.executable)

    def test_source_code_is_named(self):
        self.refused("this is HIP source, not LLVM IR; .*'wavefold cc'",
                     ROOT / "examples/hip/reduce.hip")
        self.bad("HIP source", "// Sums\n#include <hip/hip_runtime.h>\n")
        self.bad("OpenCL source.*'wavefold cc'", "kernel void f(global int *p) {}\n")
        self.bad("Triton source.*import wavefold.triton", "import triton\n@triton.jit\ndef f(): 0")
        self.bad("bad:3:1: expected", '; __global__\n@s = constant [10 x i8] c"__global__"\nrat')

    def test_misstated_image_format(self):
        for stated, complaint in (('!"r32flaot"', "'r32flaot'; did you mean 'r32float'"),
                                  ('!"depth"', "'depth'; write r, rg"), ("i32 3", "one string"),
                                  ("", "one string"), ("null", "one string")):
            self.bad(f"bad: in @main: .*!wavefold.format.*{complaint}",
                     SHADER.replace("i1 false, i32 0, i32 0)",
                                    f"i1 false, i32 0, i32 0), !wavefold.format !{{{stated}}}"))

    def test_damaged_bundles(self):
        host = part("host-x86_64-pc-linux-gnu-", "")
        device = part("hip-amdgcn-amd-amdhsa--gfx1100", SHADER)
        self.bad("bad:6: this module of the offload bundle has no end", host + device[:200])
        self.bad("bad:5: this line is in no module", host + "rat\n" + device)
        self.bad("bad:8:3: expected instruction opcode",
                 host + part("hip-amdgcn-amd-amdhsa--gfx942", "define void @f() {\n  rat\n}\n"))
        self.refused("has no device module", "check", write("in.ll", host), "in.ll")
        self.refused("only be written as text", write("in.ll", device * 2), "-o", "out.bc")

    def test_newer_text(self):
        self.bad(rf"bad:1:1: .*newer LLVM \(99 or later\).* on LLVM {LLVM_MAJOR}; .*--llvm",
                 'novelty\n!0 = !{!"clang version 99.0.0"}\n')

    def test_newer_bitcode(self):
        # The producer, "LLVM22...", has six bits a character from bit 134 on. 61 is "9".
        bitcode = self.bitcode()
        bits, digit = int.from_bytes(bitcode, "little"), 134 + 6 * len("LLVM")
        bits = bits & ~(63 << digit) | 61 << digit
        self.bad(rf"newer LLVM \(9{LLVM_MAJOR % 10} ", bits.to_bytes(len(bitcode), "little"))

    def test_truncated_bitcode(self):
        bitcode = self.bitcode()
        for size in (4, 41, len(bitcode) // 8 * 4):
            self.bad("damaged bitcode", bitcode[:size])

    @unittest.skipIf("sanitizers" in sys.argv, "they stop LLVM's reader before it can crash")
    def test_flipped_bits(self):
        bitcode, flips = self.bitcode(), random.Random(1)
        for _ in range(200):
            damaged = bytearray(bitcode)
            damaged[flips.randrange(len(damaged))] ^= 1 << flips.randrange(8)
            done = subprocess.run(["wavefold", write("bad", damaged)], capture_output=True)
            self.assertIn(done.returncode, (0, 2))
            self.assertEqual(done.returncode == 2, b"wavefold: error: bad: " in done.stderr)

    def test_too_large(self):
        with open("huge.ll", "w") as sparse:
            sparse.truncate(2**30 + 1)
        self.refused("larger than the limit of 1 GiB", "huge.ll")


unittest.main(argv=sys.argv[:1])
