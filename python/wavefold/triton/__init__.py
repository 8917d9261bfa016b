"""Importing this module makes Triton run wavefold on every kernel that it compiles for an AMD GPU.

Options come from the environment variable WAVEFOLD_OPTIONS, or from `enable`. Where wavefold cannot
do its work, there is a WavefoldWarning and the kernel is Triton's own.
"""

import functools
import importlib
import os
import re
import threading
import warnings
from collections.abc import Callable
from typing import Any

from .. import WavefoldWarning
from .back_end import translation_arguments
from .optimizer import Failure, Optimizer, Target

__all__ = ["disable", "enable"]

# The releases whose stages and launcher have been read and tested, and the LLVM inside each.
LLVM_OF_TRITON = {"3.6": "22git"}

Stage = Callable[[Any, dict[str, Any]], Any]

_options: tuple[str, ...] | None = None  # None while wavefold is off
# `translation` is the arguments and the result of a child's call of Triton's back end.
_of_thread = threading.local()


def enable(*options: str) -> None:
    """Optimizes the kernels that Triton compiles from now on.

    The options, such as "--assume=reassoc", follow those of WAVEFOLD_OPTIONS and replace those of
    an earlier call. A kernel that this process has already launched stays as it is.
    """
    global _options
    _options = tuple(" ".join([os.environ.get("WAVEFOLD_OPTIONS", ""), *options]).split())


def disable() -> None:
    """Leaves the kernels that Triton compiles from now on as they are."""
    global _options
    _options = None


def _warn(what: str, cause: object) -> None:
    warnings.warn(f"wavefold leaves {what} as Triton compiles it: {cause}", WavefoldWarning)


def _describe(error: Exception) -> str:
    return str(error) if isinstance(error, Failure) else f"{type(error).__name__}: {error}"


def _optimizer_of(backend: Any) -> Optimizer | None:
    """Triton makes a backend for each compilation. Keeping the choice there makes the cache key and
    the code agree, whatever another thread does in between."""
    if not hasattr(backend, "wavefold_optimizer"):
        options = _options
        backend.wavefold_optimizer = None
        try:
            backend.wavefold_optimizer = None if options is None else Optimizer(options)
        except Exception as error:
            _warn("every kernel", _describe(error))
    optimizer: Optimizer | None = backend.wavefold_optimizer
    return optimizer


def _then_optimize(make_llir: Stage, optimizer: Optimizer, target: Target) -> Stage:
    def stage(source: Any, metadata: dict[str, Any]) -> Any:
        module = make_llir(source, metadata)
        try:
            result = optimizer.optimize(module, target)
        except Exception as error:  # whatever went wrong, Triton's own code is still right
            metadata["wavefold"] = {"rewrites": {}, "failure": _describe(error)}
            return module
        metadata["wavefold"] = {"rewrites": result.rewrites, "failure": None}
        if result.assembly:
            arguments = translation_arguments(result.module, target.processor, target.fuses_floats)
            _of_thread.translation = arguments, result.assembly
        return result.module

    return stage


def _reuse_translations(llvm: Any) -> None:
    """Spares the next stage a second run of the back end, if it asks for what the child did."""
    own_translate = llvm.translate_to_asm

    @functools.wraps(own_translate)
    def translate_to_asm(*arguments: object, **keywords: object) -> Any:
        known_arguments, assembly = vars(_of_thread).pop("translation", (None, None))
        is_known = arguments == known_arguments and not keywords
        return assembly if is_known else own_translate(*arguments, **keywords)

    llvm.translate_to_asm = translate_to_asm


def _wrap_backend(backend_class: Any, llvm_version: str, libtriton: str) -> None:
    """Triton's own hook for stages holds one function, which may be the user's, and is not in the
    cache key. A subclass would not do either: Triton's profiler sets attributes on this class."""
    own_hash = backend_class.hash
    own_add_stages = backend_class.add_stages
    own_pack_metadata = backend_class.pack_metadata

    def hash(backend: Any) -> Any:
        optimizer = _optimizer_of(backend)
        key = own_hash(backend)
        return f"{key}-wavefold-{optimizer.cache_key}" if optimizer else key

    def add_stages(backend: Any, stages: dict[str, Stage], options: Any, language: Any) -> None:
        own_add_stages(backend, stages, options, language)
        optimizer = _optimizer_of(backend)
        if optimizer and "llir" in stages:
            target = Target(options.arch, options.num_warps * options.warp_size,
                            bool(options.enable_fp_fusion), llvm_version, libtriton)
            stages["llir"] = _then_optimize(stages["llir"], optimizer, target)

    def pack_metadata(backend: Any, metadata: Any) -> Any:
        """Triton calls this for a kernel from its cache too, so a failure does not go quiet."""
        failure = getattr(metadata, "wavefold", {}).get("failure")
        if failure:
            _warn(f"the kernel '{metadata.name}'", failure)
        return own_pack_metadata(backend, metadata)

    backend_class.hash = hash
    backend_class.add_stages = add_stages
    backend_class.pack_metadata = pack_metadata
    backend_class.runs_wavefold = True


def _install() -> None:
    version = str(importlib.import_module("triton").__version__)
    release = re.match(r"\d+\.\d+", version)
    llvm_version = LLVM_OF_TRITON.get(release[0]) if release else None
    if not llvm_version:
        _warn("every kernel", f"it knows Triton {', '.join(LLVM_OF_TRITON)}, and this is {version}")
        return
    try:
        backend_class = importlib.import_module("triton.backends.amd.compiler").HIPBackend
        libtriton = importlib.import_module("triton._C.libtriton")
        if not hasattr(backend_class, "runs_wavefold"):  # this module may be loaded again
            _reuse_translations(libtriton.llvm)
            _wrap_backend(backend_class, llvm_version, str(libtriton.__file__))
    except (ImportError, AttributeError) as error:
        _warn("every kernel", f"this Triton lacks the AMD back end that it knows ({error})")


_install()
enable()
