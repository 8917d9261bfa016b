"""How the package fits into Triton: its cache, its hooks, its other back ends, and failures."""

import concurrent.futures
import importlib
import os
import shlex
import shutil
from pathlib import Path
from typing import Any
from unittest import mock

import triton
from triton.backends.compiler import GPUTarget

import kernels
import wavefold.triton
from harness import TritonTest, captured_stderr, compile_kernel, run_python, target_of
from wavefold import WavefoldWarning
from wavefold.triton import optimizer

# Prints whether the kernel came from the cache, and how many shuffles it has in LDS.
ONE_KERNEL = """
import compare, kernels, triton
triton.knobs.compilation.listener = lambda cache_hit, **_: print("hit" if cache_hit else "miss")
print(compare.count(compare.compile_example(kernels.EXAMPLES[-1], "gfx942"))[2])
"""


def compile_scan(source: str = "i32") -> Any:
    return compile_kernel(kernels.offsets, target_of("gfx942"), source)


def is_optimized(compiled: Any) -> bool:
    return "ds_bpermute" not in compiled.asm["amdgcn"]


class WithProgram(TritonTest):
    def use_program(self, script: str) -> Path:
        """Puts a shell script in the place of the program, which it knows as $real."""
        path = self.folder / "bin" / "a program's name"
        path.parent.mkdir(exist_ok=True)
        real = shlex.quote(str(shutil.which("wavefold")))
        path.write_text(f"#!/bin/sh\nreal={real}\n{script}\n")
        path.chmod(0o700)
        os.environ["WAVEFOLD_PROGRAM"] = str(path)
        return path


class Cache(WithProgram):
    def test_across_processes(self) -> None:
        without = "import wavefold.triton; wavefold.triton.disable()" + ONE_KERNEL
        runs = [run_python("-c", script).stdout.split()
                for script in (without, ONE_KERNEL, ONE_KERNEL)]
        self.assertEqual(runs, [["miss", "7"], ["miss", "0"], ["hit", "0"]])

    def test_off_it_shares_tritons_own_entries(self) -> None:
        key = "import triton.compiler as c, triton.backends.compiler as b; " \
              "print(c.make_backend(b.GPUTarget('hip', 'gfx942', 64)).hash())"
        wavefold.triton.disable()
        self.assertEqual(triton.compiler.make_backend(target_of("gfx942")).hash(),
                         run_python("-c", key).stdout.strip())

    def test_options_are_in_the_key(self) -> None:
        self.assertTrue(is_optimized(compile_scan()))
        wavefold.triton.enable("--disable=lane.*")
        self.assertFalse(is_optimized(compile_scan()))

    def test_the_program_and_its_library_are_in_the_key(self) -> None:
        self.use_program('exec "$real" "$@"')
        first = compile_scan()
        self.assertEqual(compile_scan().hash, first.hash)
        self.use_program('exec "$real" --limit=0 "$@"')
        second = compile_scan()
        self.assertEqual([is_optimized(first), is_optimized(second)], [True, False])
        library = self.folder / "lib/x86_64-linux-gnu/wavefold/wavefold-program.so"
        library.parent.mkdir(parents=True)
        library.write_text("new code")
        self.assertNotEqual(compile_scan().hash, second.hash)


class Fit(WithProgram):
    def test_the_program_is_told_about_triton(self) -> None:
        words = self.folder / "words"
        self.use_program(f'echo "$@" > {shlex.quote(str(words))}; exec "$real" "$@"')
        os.environ["WAVEFOLD_OPTIONS"] = " assume=reassoc\t-limit=9 "
        wavefold.triton.enable("--check")
        with captured_stderr():
            compile_kernel(kernels.offsets, target_of("gfx1100"), num_warps=2)
        self.assertRegex(words.read_text(),
                         r"^-mcpu=gfx1100 --assume=wave-aligned --backend-llvm=22git \S+ "
                         r"--assume=reassoc --limit=9 --check --block=64 -$")

    def test_remarks_name_the_line_in_python(self) -> None:
        wavefold.triton.enable("--remarks")
        with captured_stderr() as said:
            compile_scan()
        self.assertRegex(said.getvalue(),
                         r"(?m)^\S*\.py:\d+:\d+: applied: lane\.reduce: .* \(in @offsets\)$")

    def test_the_users_hook_sees_tritons_ir_and_its_changes_stay(self) -> None:
        seen = []

        def hook(backend: Any, stages: dict[str, Any], *others: object) -> None:
            make_llir = stages["llir"]

            def rename(source: Any, metadata: Any) -> Any:
                seen.append(make_llir(source, metadata))
                return seen[0].replace("void @offsets(", "void @renamed(")

            stages["llir"] = rename

        with triton.knobs.runtime.scope():
            triton.knobs.runtime.add_stages_inspection_hook = hook
            importlib.reload(wavefold.triton)
            self.assertIs(triton.knobs.runtime.add_stages_inspection_hook, hook)
            compiled = compile_scan()
        self.assertIn("ds.bpermute", seen[0])
        self.assertEqual(compiled.name, "renamed")
        self.assertEqual(compiled.metadata.wavefold["rewrites"]["lane.reduce"], 1)

    def test_the_way_of_a_launch_in_threads(self) -> None:
        """A launch compiles as `warmup` does. Only the driver, which needs a GPU, is a stand-in."""
        driver = mock.Mock(**{"get_current_target.return_value": target_of("gfx942")})
        os.environ["AMDGCN_USE_BUFFER_OPS"] = "0"  # which asks PyTorch for a tensor's size
        tensor = triton.MockTensor(triton.language.int32)
        with mock.patch.object(triton.runtime.driver, "_active", driver), \
                concurrent.futures.ThreadPoolExecutor(2) as pool, triton.AsyncCompileMode(pool):
            futures = [kernels.offsets.warmup(tensor, tensor, size, grid=(1,))
                       for size in (256, 512, 1024)]
        self.assertEqual([is_optimized(future.result()) for future in futures], [True] * 3)

    def test_nvidia_is_left_alone(self) -> None:
        os.environ["WAVEFOLD_PROGRAM"] = "not-needed"
        compiled = compile_kernel(kernels.offsets, GPUTarget("cuda", 90, 32))
        self.assertFalse(hasattr(compiled.metadata, "wavefold"))
        wavefold.triton.disable()
        self.assertEqual(compile_kernel(kernels.offsets, GPUTarget("cuda", 90, 32)).hash,
                         compiled.hash)

    def test_the_installed_package_is_typed_and_of_the_programs_version(self) -> None:
        package = Path(wavefold.__file__).parent
        self.assertTrue((package.parent / f"wavefold-{wavefold.__version__}.dist-info").exists())
        self.assertTrue((package / "py.typed").exists())
        version = optimizer.run("wavefold", ["wavefold", "--version"], "").stdout.split()[1]
        self.assertEqual(wavefold.__version__, version.decode())


class Failures(WithProgram):
    def expect_tritons_own(self, message: str) -> None:
        """With the warning, also from the cache."""
        compiled = []
        for _ in range(2):
            with self.assertWarnsRegex(WavefoldWarning, message):
                compiled.append(compile_scan().asm)
        wavefold.triton.disable()
        self.assertEqual(compiled, [compile_scan().asm] * 2)
        wavefold.triton.enable()

    def use_program_that_fails_on_kernels(self, script: str) -> None:
        self.use_program(f'case "$1" in -mcpu*) {script};; *) exec "$real" "$@";; esac')

    def test_no_program(self) -> None:
        os.environ["WAVEFOLD_PROGRAM"] = "no-such-program"
        self.expect_tritons_own("WAVEFOLD_PROGRAM: there is no program 'no-such-program'")
        del os.environ["WAVEFOLD_PROGRAM"]
        os.environ["PATH"] = str(self.folder)
        self.expect_tritons_own("every kernel.*not on the PATH")

    def test_bad_options(self) -> None:
        for option, message in [("--assume=reasoc", "every kernel.*did you mean 'reassoc'"),
                                ("-mattr=+wavefrontsize64", "'-mattr=.*' cannot be used"),
                                ("o=out.ll", "'o=out.ll' cannot be used")]:
            wavefold.triton.enable(option)
            self.expect_tritons_own(message)

    def test_the_program_crashes(self) -> None:
        self.use_program_that_fails_on_kernels("kill -SEGV $$")
        self.expect_tritons_own(r"the kernel 'offsets'.*wavefold crashed \(Segmentation fault\)")

    def test_the_program_hangs(self) -> None:
        self.use_program_that_fails_on_kernels("exec sleep 60")
        with mock.patch.object(optimizer, "TIMEOUT_SECONDS", 1):
            self.expect_tritons_own("wavefold did not finish in 1 s")

    def test_the_program_writes_nothing(self) -> None:
        self.use_program_that_fails_on_kernels('"$real" "$@" > /dev/null')
        self.expect_tritons_own("lacks the kernel")

    def test_tritons_llvm_refuses_the_output(self) -> None:
        for change, message in [
                ("s/ add / frobnicate /", "crashed.*failed to parse IR"),
                ("s/amdgcn.update.dpp/amdgcn.from.the.future/", "crashed.*failed to parse IR"),
                ('s/^  ret void/  call void asm sideeffect "v_none", ""()\\n&/', "exited")]:
            self.use_program_that_fails_on_kernels(f'"$real" "$@" | sed \'{change}\'')
            self.expect_tritons_own(f"Triton's LLVM {message}")

    def test_the_checker_finds_a_difference(self) -> None:
        self.use_program_that_fails_on_kernels('"$real" "$@"; echo differs >&2; exit 1')
        self.expect_tritons_own("status 1: differs")

    def test_an_unknown_triton(self) -> None:
        finished = run_python("-c", "import triton; triton.__version__ = '3.60.0'" + ONE_KERNEL)
        self.assertIn("it knows Triton 3.6, and this is 3.60.0", finished.stderr)
        self.assertEqual(finished.stdout.split(), ["miss", "7"])
