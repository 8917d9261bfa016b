"""Runs the wavefold program from Python compilers. `import wavefold.triton` is all it takes."""

__version__ = "0.1.0"


class WavefoldWarning(UserWarning):
    """wavefold could not do its work, so the compiler's own code is used."""
