"""The machine code that Triton's own LLVM makes of wavefold's output."""

import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any
from unittest import mock

from triton._C import libtriton

import compare
import features
import kernels
import wavefold.triton
from harness import ROOT, TritonTest, captured_stderr, compile_kernel, target_of
from wavefold.triton import back_end, optimizer

PROCESSORS = ["gfx942", "gfx1100"]
SAME = r"\A\w+: same: [12] changed functions? \(by testing, which is not proof\)\n\Z"


def output_of(*words: object) -> str:
    return subprocess.run([str(word) for word in words], stdout=subprocess.PIPE, text=True).stdout


class Code(TritonTest):
    def kernel_size(self, compiled: Any) -> int:
        """In the code object that Triton would load."""
        path = self.folder / "kernel.hsaco"
        path.write_bytes(compiled.asm["hsaco"])
        symbols = output_of("llvm-nm-22", "--dynamic", "--format=posix", path)
        return int(re.findall(rf"(?m)^{compiled.name} T \w+ (\w+)$", symbols)[0], 16)

    def write_llc(self) -> Path:
        llc = self.folder / "llc"
        llc.write_text(
            f'#!/bin/sh\nexec {shlex.join(back_end.command(libtriton.__file__, False))} "$@"\n')
        llc.chmod(0o700)
        return llc

    def test_examples_are_shorter_though_the_cache_holds_tritons_own(self) -> None:
        for processor in PROCESSORS:
            for example in kernels.EXAMPLES:
                with self.subTest(f"{example[0].__name__} on {processor}"):
                    (before, _), (after, _) = compare.compile_both(example, processor)
                    self.assertLess(len(after.asm["hsaco"]), len(before.asm["hsaco"]))
                    self.assertLess(self.kernel_size(after), self.kernel_size(before))
                    self.assertLess(compare.count(after)[0], compare.count(before)[0])
                    self.assertEqual(compare.count(after)[1], self.kernel_size(after))

    def test_machine_code_of_examples_computes_what_tritons_ir_does(self) -> None:
        wavefold.triton.enable("--check", "--machine")
        for processor in PROCESSORS:
            for kernel, source, result in kernels.EXAMPLES:
                with self.subTest(f"{kernel.__name__} on {processor}"), captured_stderr() as said:
                    # Fusion is not in the IR, so it would be a departure from it.
                    compile_kernel(kernel, target_of(processor), source[1:], result[1:],
                                   compare.ROW_SIZE, enable_fp_fusion=False)
                    self.assertRegex(said.getvalue(), SAME)

    def test_much_of_tritons_ir_survives_the_trip(self) -> None:
        cases: list[tuple[Any, str, dict[str, Any]]] = [
            (features.scan_both_ways, "gfx90a", {"source": "i64"}),
            (features.scan_both_ways, "gfx1250", {"source": "fp16"}),
            (features.masked_loop, "gfx1030", {"small_tensors": False}),
            (features.extremes, "gfx1201", {"source": "u8", "size": 64}),
            (features.sort, "gfx1100", {"source": "fp16", "size": 64, "num_warps": 1}),
            (features.atomics, "gfx950", {"source": "fp32"}),
            (features.library_calls, "gfx942", {"source": "fp64"}),
            (features.attention, "gfx950", {"source": "bf16", "size": 32}),
            (features.attention, "gfx1150", {"source": "fp16", "size": 32}),
            (features.quantize, "gfx1201", {"source": "fp32", "result": "fp8e4nv"}),
            (features.prints, "gfx942", {"debug": True}),
            (features.calls, "gfx1100", {"allow_flush_denorm": True}),
        ]
        for kernel, processor, settings in cases:
            with self.subTest(f"{kernel.__name__} on {processor}"):
                compiled = compile_kernel(kernel, target_of(processor), **settings)
                self.assertTrue(compiled.metadata.wavefold["rewrites"])

    def test_a_kernel_without_rewrites_is_tritons_own_to_the_byte(self) -> None:
        ours = compile_kernel(features.copy, target_of("gfx942"))
        wavefold.triton.disable()
        own = compile_kernel(features.copy, target_of("gfx942"))
        self.assertEqual(ours.metadata.wavefold, {"rewrites": {}, "failure": None})
        self.assertEqual(ours.asm, own.asm)

    def test_the_back_end_runs_once_and_as_in_tritons_own_process(self) -> None:
        own_run = optimizer.run

        def run_and_mark(*arguments: Any, **keywords: Any) -> Any:
            finished = own_run(*arguments, **keywords)
            finished.stdout += b"; from the child\n" * (b".amdgcn_target" in finished.stdout)
            return finished

        for processor, fuses in ("gfx942", True), ("gfx1100", False):
            with mock.patch.object(optimizer, "run", run_and_mark):
                compiled = compile_kernel(kernels.layer_norm, target_of(processor), "fp32",
                                          enable_fp_fusion=fuses)
            in_process = libtriton.llvm.translate_to_asm(
                *back_end.translation_arguments(compiled.asm["llir"], processor, fuses))
            self.assertEqual(compiled.asm["amdgcn"], in_process + "; from the child\n")

    def test_the_faults_of_tritons_back_end_are_avoided(self) -> None:
        """Triton's LLVM miscompiles each NAME.bad.ll, and nothing that wavefold makes of it or of
        NAME.ll. Triton has waves of 64 only on gfx9, so one pair is left out."""
        check = ["wavefold", "check", "--machine", "--run-unchanged", "--trials=8",
                 f"--llc={self.write_llc()}"]
        optimized = self.folder / "optimized.ll"
        faulty = [path for path in sorted((ROOT / "tests/backend/Inputs").glob("*.bad.ll"))
                  if "+wavefrontsize64" not in path.read_text() or '"gfx9' in path.read_text()]
        self.assertGreaterEqual(len(faulty), 9)
        for bad in faulty:
            good = bad.with_name(bad.name.replace(".bad", ""))
            with self.subTest(good.name):
                self.assertRegex(output_of(*check, good, bad), r"\A@\w+: differs as machine code")
                for module in good, bad:
                    output_of("wavefold", "--backend-llvm=22git", module, "-o", optimized)
                    self.assertRegex(output_of(*check, good, optimized), r"\A@\w+: same .*\nsame")
                    optimized.unlink()

    def test_assertions_trap_only_under_a_launch_that_triton_never_makes(self) -> None:
        os.environ["WAVEFOLD_OPTIONS"] = "assert-assumptions"
        wavefold.triton.enable()
        module = self.folder / "asserted.ll"
        module.write_text(compile_kernel(kernels.offsets, target_of("gfx942")).asm["llir"])
        run = ["wavefold", "run", "--machine", f"--llc={self.write_llc()}", "--trace", module]
        self.assertRegex(output_of(*run, "--block=256"), r"\A(?!(?s:.*)s_trap)(?s:.*)buffer_store")
        self.assertIn("s_trap", output_of(*run, "--block=32,8"))
