"""What the tests that need Triton share. run.sh runs them."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import unittest
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import triton
from triton.backends.compiler import GPUTarget

import wavefold.triton

ROOT = Path(__file__).resolve().parents[2]


def target_of(processor: str) -> Any:
    return GPUTarget("hip", processor, 64 if processor.startswith("gfx9") else 32)


def compile_kernel(kernel: Any, target: Any, source: str = "i32", result: str = "", size: int = 256,
                   small_tensors: bool = True, **options: object) -> Any:
    """Small tensors are accessed through buffers, and others through pointers."""
    types = {"source": f"*{source}", "result": f"*{result or source}", "count": "i32",
             "SIZE": "constexpr"}
    tensor = [["tt.divisibility", 16], *[["tt.pointer_range", 32]] * small_tensors]
    return triton.compile(
        triton.compiler.ASTSource(kernel, {name: types[name] for name in kernel.arg_names},
                                  {"SIZE": size}, {(0,): tensor, (1,): tensor}),
        target=target, options=options)


def run_python(*arguments: str, **environment: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([sys.executable, *arguments], env={**os.environ, **environment},
                          capture_output=True, text=True, check=True)


@contextlib.contextmanager
def captured_stderr() -> Iterator[io.StringIO]:
    with contextlib.redirect_stderr(io.StringIO()) as stream:
        yield stream


class TritonTest(unittest.TestCase):
    """Each test has wavefold on, a folder and a cache of its own, and fails on a warning."""

    def setUp(self) -> None:
        undo = contextlib.ExitStack()
        self.addCleanup(undo.close)
        self.folder = Path(undo.enter_context(tempfile.TemporaryDirectory()))
        undo.enter_context(mock.patch.dict(os.environ, TRITON_CACHE_DIR=str(self.folder / "cache")))
        undo.enter_context(warnings.catch_warnings())
        warnings.simplefilter("error", wavefold.WavefoldWarning)
        wavefold.triton.enable()
