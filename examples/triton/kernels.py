"""Triton kernels that move values between lanes. Each program handles one row of SIZE elements.

Nothing here is special to wavefold: compare.py compiles them without it and with it.
"""

import triton
import triton.language as tl


@triton.jit
def softmax(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.program_id(0) * SIZE + tl.arange(0, SIZE)
    row = tl.load(source + at)
    weights = tl.exp(row - tl.max(row))
    tl.store(result + at, weights / tl.sum(weights))


@triton.jit
def layer_norm(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.program_id(0) * SIZE + tl.arange(0, SIZE)
    row = tl.load(source + at)
    centred = row - tl.sum(row) / SIZE
    variance = tl.sum(centred * centred) / SIZE
    tl.store(result + at, centred * tl.rsqrt(variance + 1e-5))


@triton.jit
def argmax(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    row = tl.load(source + tl.program_id(0) * SIZE + tl.arange(0, SIZE))
    tl.store(result + tl.program_id(0), tl.argmax(row, 0))


@triton.jit
def running_total(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.program_id(0) * SIZE + tl.arange(0, SIZE)
    tl.store(result + at, tl.cumsum(tl.load(source + at)))


@triton.jit
def offsets(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    """Where each item starts, if items of these lengths lie end to end."""
    at = tl.program_id(0) * SIZE + tl.arange(0, SIZE)
    lengths = tl.load(source + at)
    tl.store(result + at, tl.cumsum(lengths) - lengths)


# Each kernel with the types of `source` and `result`.
EXAMPLES = [
    (softmax, "*fp32", "*fp32"),
    (layer_norm, "*fp32", "*fp32"),
    (argmax, "*fp32", "*i32"),
    (running_total, "*fp32", "*fp32"),
    (offsets, "*i32", "*i32"),
]
