"""Kernels that use much of Triton, so that much of its IR makes the trip through wavefold's LLVM.
Each has a scan or a reduction, for a rule to fire on."""

import triton
import triton.language as tl
from triton.language.extra import libdevice


@triton.jit
def scan_both_ways(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.arange(0, SIZE)
    row = tl.load(source + at)
    tl.store(result + at, tl.cumsum(row) - tl.cumsum(row, reverse=True))


@triton.jit
def masked_loop(source: tl.tensor, result: tl.tensor, count: tl.tensor, SIZE: tl.constexpr) -> None:
    carry = tl.zeros([1], tl.int32)
    for start in range(0, count & 1023, SIZE):
        at = start + tl.arange(0, SIZE)
        row = tl.load(source + at, mask=at < count, other=0)
        tl.store(result + at, carry + tl.cumsum(row), mask=at < count)
        carry += tl.sum(row)


@triton.jit
def extremes(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    rows = tl.arange(0, 16)
    tile = tl.load(source + rows[:, None] * SIZE + tl.arange(0, SIZE)[None, :])
    tl.store(result + rows, tl.max(tile, 1))
    tl.store(result + 16 + tl.arange(0, SIZE), tl.min(tile, 0))


@triton.jit
def sort(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.arange(0, SIZE)
    tl.store(result + at, tl.sort(tl.load(source + at)))


@triton.jit
def atomics(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.arange(0, SIZE)
    row = tl.load(source + at)
    tl.atomic_add(result + at, tl.cumsum(row), sem="relaxed")
    tl.atomic_max(result + SIZE, tl.max(row))


@triton.jit
def library_calls(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.arange(0, SIZE)
    row = tl.load(source + at)
    tl.store(result + at, tl.cumsum(libdevice.tanh(row) + libdevice.pow(row, row) + tl.sin(row)))


@triton.jit
def attention(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.arange(0, SIZE)[:, None] * SIZE + tl.arange(0, SIZE)[None, :]
    tile = tl.load(source + at)
    scores = tl.dot(tile, tl.trans(tile))
    weights = tl.exp2(scores - tl.max(scores, 1)[:, None])
    tl.store(result + at, tl.dot(weights.to(tile.dtype), tile) / tl.sum(weights, 1)[:, None])
    tl.store(result + SIZE * SIZE + tl.arange(0, SIZE), tl.cumsum(tl.sum(weights, 1)))


@triton.jit
def quantize(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.arange(0, SIZE)
    row = tl.load(source + at)
    tl.store(result + at, (row / tl.max(tl.abs(row))).to(result.dtype.element_ty))


@triton.jit
def prints(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    at = tl.arange(0, SIZE)
    totals = tl.cumsum(tl.load(source + at))
    tl.device_assert(totals >= 0, "declare @llvm.trap() #0")
    tl.device_print("attributes #1 #2 #3 #4 #5 #6 #7 #8 #9 = ", totals)
    tl.store(result + at, totals)


@triton.jit(noinline=True)
def scan_row(source: tl.tensor, result: tl.tensor) -> None:
    tl.store(result + tl.arange(0, 256), tl.cumsum(tl.load(source + tl.arange(0, 256))))


@triton.jit
def calls(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    scan_row(source, result)
    scan_row(source + SIZE, result + SIZE)


@triton.jit
def copy(source: tl.tensor, result: tl.tensor, SIZE: tl.constexpr) -> None:
    """The exception: no rule has anything to do here."""
    tl.store(result + tl.arange(0, SIZE), tl.load(source + tl.arange(0, SIZE)))
