"""Runs the wavefold program on one kernel. As a child process it cannot take Python down with it,
and its LLVM cannot clash with Triton's."""

import functools
import hashlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import back_end

TIMEOUT_SECONDS = 600
STATUS_UNDECIDED = 3
# The target is Triton's to choose, and the output must be text on stdout.
RESERVED_OPTIONS = {"mcpu", "mattr", "mtriple", "o", "emit", "S", "remarks-format", "block", "llc",
                    "clang", "back-end-arg", "list", "man", "version", "help", "h"}
# Where a program that loads libLLVM keeps the rest of its code, from its installation's root.
PROGRAM_LIBRARIES = ["lib/wavefold-program.so", "lib*/wavefold/wavefold-program.so",
                     "lib/*/wavefold/wavefold-program.so"]


class Failure(Exception):
    """Its text names the cause for the user."""


@dataclass(frozen=True)
class Target:
    """What Triton will compile a kernel for, and with."""
    processor: str
    threads: int
    fuses_floats: bool
    llvm_version: str  # for --backend-llvm
    libtriton: str


@dataclass(frozen=True)
class Result:
    module: str
    rewrites: dict[str, int]  # by rule
    assembly: str | None  # of the module, by Triton's LLVM; None if the module is Triton's own


def explain(name: str, finished: "subprocess.CompletedProcess[bytes]") -> str:
    status = finished.returncode
    end = (f"crashed ({signal.strsignal(-status)})" if status < 0
           else f"exited with status {status}")
    # LLVM follows its message with a dump of the stack.
    said = finished.stderr.decode(errors="replace").partition("PLEASE submit")[0].strip()
    return f"{name} {end}: {said[:2000]}" if said else f"{name} {end}"


def run(name: str, words: Sequence[str], module: str,
        good_statuses: Container[int] = (0,)) -> "subprocess.CompletedProcess[bytes]":
    try:
        finished = subprocess.run(words, input=module.encode(), capture_output=True,
                                  timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise Failure(f"{name} did not finish in {TIMEOUT_SECONDS} s") from None
    except OSError as error:
        raise Failure(f"cannot run {name}: {error}") from None
    if finished.returncode not in good_statuses:
        raise Failure(explain(name, finished))
    return finished


def find_program() -> Path:
    chosen = os.environ.get("WAVEFOLD_PROGRAM")
    found = shutil.which(chosen or "wavefold")
    if found:
        return Path(found).resolve()
    raise Failure(f"WAVEFOLD_PROGRAM: there is no program '{chosen}'" if chosen else
                  "the wavefold program is not on the PATH; install it, or name it in "
                  "WAVEFOLD_PROGRAM")


def as_flag(option: str) -> str:
    """As in the plugin, an option is NAME or NAME=VALUE after any dashes."""
    name, equals, _ = option.lstrip("-").partition("=")
    if name in RESERVED_OPTIONS or not name or (name == "remarks" and equals):
        raise Failure(f"the option '{option}' cannot be used with Triton")
    return f"--{option.lstrip('-')}"


@functools.lru_cache
def digest_of_state(path: Path, state: tuple[int, int, int]) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def digest_of(path: Path) -> str:
    """Reads the file again only if it has changed."""
    status = path.stat()
    return digest_of_state(path, (status.st_ino, status.st_size, status.st_ctime_ns))


def format_remark(remark: dict[str, Any]) -> str:
    location = remark["location"]
    place = "{file}:{line}:{column}".format(**location) if location else "wavefold"
    return "{}: {kind}: {rule}: {message} (in @{function})\n".format(place, **remark)


def kernel_name(module: str) -> str:
    """As Triton's next stage looks for it."""
    kernel = re.search(r"^define amdgpu_kernel void @(\w+)", module, re.MULTILINE)
    if not kernel:
        raise Failure("the IR lacks the kernel")
    return kernel[1]


@functools.lru_cache
def try_flags(program: Path, digest: str, flags: tuple[str, ...]) -> None:
    """So that a mistyped option fails once for all kernels. `digest` tells a new program."""
    run("wavefold", [str(program), *flags, "-"], "; an empty module\n")


class Optimizer:
    """A program and its flags."""

    def __init__(self, options: Sequence[str]) -> None:
        self.program = find_program()
        flags = [as_flag(option) for option in options]
        self.prints_remarks = "--remarks" in flags
        self.flags = [flag for flag in flags if flag != "--remarks"]
        try_flags(self.program, digest_of(self.program), tuple(self.flags))

        root = self.program.parent.parent
        code = [self.program, *sorted(Path(__file__).parent.glob("*.py")),
                *(path for pattern in PROGRAM_LIBRARIES for path in sorted(root.glob(pattern)))]
        # By content, so that a cache that is copied to a like machine stays warm.
        self.cache_key = hashlib.sha256(
            json.dumps([flags, *map(digest_of, code)]).encode()).hexdigest()

    def checker_flags(self, target: Target, folder: Path) -> list[str]:
        flags = [f"--block={target.threads}"] if "--check" in self.flags else []
        if "--machine" in self.flags:
            llc = folder / "triton-llc"
            words = back_end.command(target.libtriton, target.fuses_floats)
            llc.write_bytes(os.fsencode(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n'))
            llc.chmod(0o700)
            flags.append(f"--llc={llc}")
        return flags

    def print_messages(self, log: dict[str, Any], stderr: bytes, kernel: str) -> None:
        remarks = [format_remark(remark) for remark in log["remarks"]
                   if self.prints_remarks and remark["kind"] != "note"]
        # The checker's lines start with the name of their input, which is "-".
        others = re.sub(r"(?m)^-:", f"{kernel}:", stderr.decode(errors="replace"))
        if remarks or others:
            print(*remarks, others, sep="", end="", file=sys.stderr)

    def optimize(self, module: str, target: Target) -> Result:
        with tempfile.TemporaryDirectory(prefix="wavefold-") as folder:
            log_path = Path(folder, "remarks.json")
            # Triton launches blocks of (warps * wave size, 1, 1). Later flags override these.
            finished = run(
                "wavefold",
                [str(self.program), f"-mcpu={target.processor}", "--assume=wave-aligned",
                 f"--backend-llvm={target.llvm_version}", f"--remarks={log_path}", *self.flags,
                 *self.checker_flags(target, Path(folder)), "-"],
                module, good_statuses=(0, STATUS_UNDECIDED))
            log = json.loads(log_path.read_bytes())
        if not log["stats"]:
            self.print_messages(log, finished.stderr, kernel_name(module))
            return Result(module, {}, None)

        module = back_end.without_intrinsic_declarations(finished.stdout.decode())
        kernel = kernel_name(module)
        compiled = run("on wavefold's output, Triton's LLVM",
                       [*back_end.command(target.libtriton, target.fuses_floats),
                        f"-mcpu={target.processor}"], module)
        self.print_messages(log, finished.stderr + compiled.stderr, kernel)
        return Result(module, log["stats"], compiled.stdout.decode())
