#!/usr/bin/env python3
"""Generates modules of extreme shapes. Usage: shapes.py FOLDER [DIVISOR] writes each shape at
its full size, or that size over DIVISOR."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

PROCESSOR = "gfx1150"
Lines = Iterator[str]

PARAMETERS = ("<8 x i32> inreg %image, <4 x i32> inreg %sampler, i32 inreg %n, i32 %x, float %u, "
              "ptr addrspace(1) %out")
LANE = "%lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)"


def function(name: str, body: Iterable[str]) -> Lines:
    yield f"define amdgpu_ps void @{name}({PARAMETERS}) {{"
    yield "entry:"
    yield from body
    yield "ret void\n}"


def sample(name: str, coordinate: str = "%u", lod: str = "0.0") -> str:
    return (f"{name} = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, "
            f"float {coordinate}, float %u, float {lod}, <8 x i32> %image, <4 x i32> %sampler, "
            "i1 false, i32 0, i32 0)")


def keep(typed_value: str) -> str:
    return f"store volatile {typed_value}, ptr addrspace(1) %out"


def keep_channel(vector: str, suffix: int | str = "") -> Lines:
    yield f"%channel{suffix} = extractelement <4 x float> {vector}, i32 1"
    yield keep(f"float %channel{suffix}")


def shuffle(index: int, value: str) -> Lines:
    yield f"%partner{index} = xor i32 %lane, {1 << index % 5}"
    yield f"%address{index} = shl i32 %partner{index}, 2"
    yield f"%moved{index} = call i32 @llvm.amdgcn.ds.bpermute(i32 %address{index}, i32 {value})"


def mixed_work(index: int) -> Lines:
    """One call for each family of rules."""
    yield sample(f"%texel{index}")
    yield from keep_channel(f"%texel{index}", index)
    yield from shuffle(index, "%x")
    yield keep(f"i32 %moved{index}")
    yield f"%uniform{index} = add i32 %n, {index}"
    yield f"%first{index} = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %uniform{index})"
    yield keep(f"i32 %first{index}")
    yield f"%product{index} = call float @llvm.amdgcn.fmul.legacy(float %u, float %channel{index})"
    yield keep(f"float %product{index}")


def huge_block(size: int) -> Lines:
    yield LANE
    for i in range(size):
        yield from mixed_work(i)


def early_exits(size: int) -> Lines:
    yield LANE
    for i in range(size):
        yield f"%leaves{i} = fcmp oeq float %u, {i}.0"
        yield f"br i1 %leaves{i}, label %exit, label %stay{i}\nstay{i}:"
        yield from mixed_work(i)
    yield "br label %exit\nexit:"


def loop_nest(size: int) -> Lines:
    yield LANE
    yield sample("%carried.0")
    yield "br label %head0\nhead0:"
    for i in range(1, size + 1):
        yield f"br label %head{i}\nhead{i}:"
        yield f"%count{i} = phi i32 [0, %head{i - 1}], [%next{i}, %latch{i}]"
        yield (f"%carried.{i} = phi <4 x float> [%carried.{i - 1}, %head{i - 1}], "
               f"[%carried.{size}, %latch{i}]")
        yield from mixed_work(i)
    yield f"br label %latch{size}"
    for i in range(size, 0, -1):
        yield f"latch{i}:\n%next{i} = add i32 %count{i}, 1"
        yield f"%same{i} = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %next{i})"
        yield f"%again{i} = icmp ult i32 %same{i}, %x"
        yield f"br i1 %again{i}, label %head{i}, label %latch{i - 1}"
    yield "latch0:"
    yield from keep_channel(f"%carried.{size}")


def vector_chain(size: int) -> Lines:
    yield sample("%link0")
    for i in range(size):
        yield f"%link{i + 1} = fadd <4 x float> %link{i}, splat (float 1.0)"
    yield from keep_channel(f"%link{size}")


def integer_chain(start: str, size: int) -> Lines:
    yield f"%link0 = add i32 {start}, 1"
    for i in range(size):
        yield f"%link{i + 1} = {'xor' if i % 2 else 'add'} i32 %link{i}, {i % 7 + 1}"


def index_chain(size: int) -> Lines:
    yield LANE
    yield from integer_chain("%lane", size)
    yield f"%moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %link{size}, i32 %x)"
    yield keep("i32 %moved")


def hoist_chain(size: int) -> Lines:
    yield from integer_chain("%x", size)
    yield f"%first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %link{size})"
    yield keep("i32 %first")


def dead_chain(size: int) -> Lines:
    yield "%link0 = fadd float %u, 1.0"
    for i in range(size):
        yield f"%link{i + 1} = fmul float %link{i}, %u"
    yield sample("%unused", f"%link{size}")


def fetch_chain(size: int) -> Lines:
    """Each fetch gives the coordinate of the next."""
    yield "%at0 = fadd float %u, 1.0"
    for i in range(size):
        yield sample(f"%texel{i}", f"%at{i}")
        yield f"%at{i + 1} = extractelement <4 x float> %texel{i}, i32 1"
    yield keep(f"float %at{size}")


def shuffle_chain(size: int) -> Lines:
    yield LANE
    yield "%sum0 = add i32 %x, 1"
    for i in range(size):
        yield from shuffle(i, f"%sum{i}")
        yield f"%sum{i + 1} = add i32 %sum{i}, %moved{i}"
    yield keep(f"i32 %sum{size}")


def result_users(size: int) -> Lines:
    yield sample("%texel")
    for i in range(size):
        yield from keep_channel("%texel", i)


def operand_users(size: int) -> Lines:
    yield "%lod = select i1 true, float 0.0, float 0.0"
    for i in range(size):
        yield sample(f"%texel{i}", lod="%lod")
        yield from keep_channel(f"%texel{i}", i)


def msaa_loads(size: int, samples: int) -> Lines:
    yield "%total0 = fadd float %u, 1.0"
    for i in range(size):
        if i % samples == 0:
            yield f"%x{i // samples} = add i32 %x, {i}"
        yield (f"%sample{i} = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, "
               f"i32 %x{i // samples}, i32 %x, i32 {i % samples}, <8 x i32> %image, i32 0, i32 0)")
        yield f"%total{i + 1} = fadd float %total{i}, %sample{i}"
    yield keep(f"float %total{size}")


def branch_nest(size: int) -> Lines:
    """Whether each phi is uniform depends on all the branches inside it."""
    yield LANE
    for i in range(size):
        yield f"%enters{i} = icmp ugt i32 %n, {i}"
        yield from mixed_work(i)
        yield f"br label %test{i}\ntest{i}:"
        yield f"br i1 %enters{i}, label %inside{i}, label %join{i}\ninside{i}:"
    yield f"br label %join{size}\njoin{size}:\n%same{size} = add i32 %n, 1"
    for i in reversed(range(size)):
        yield f"br label %join{i}\njoin{i}:"
        yield f"%depth{i} = phi i32 [{i}, %test{i}], [%same{i + 1}, %join{i + 1}]"
        yield f"%same{i} = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %depth{i})"
    yield keep("i32 %same0")


def voting_loops(size: int) -> Lines:
    """Each is cut out, and a shuffle that asks about the control flow follows it."""
    yield LANE
    yield "br label %after0\nafter0:"
    for index in range(size):
        yield f"br label %loop{index}\nloop{index}:"
        yield f"%left{index} = phi i32 [ 1, %after{index} ], [ 0, %loop{index} ]"
        yield f'%hidden{index} = call i32 asm sideeffect "", "=v,0"(i32 %left{index})'
        yield f"%set{index} = icmp ne i32 %hidden{index}, 0"
        yield f"%mask{index} = call i32 @llvm.amdgcn.ballot.i32(i1 %set{index})"
        yield f"%any{index} = icmp ne i32 %mask{index}, 0"
        yield f"br i1 %any{index}, label %loop{index}, label %after{index + 1}\nafter{index + 1}:"
        yield from shuffle(index, "%x")
        yield keep(f"i32 %moved{index}")


def many_functions(size: int) -> Lines:
    for i in range(size):
        yield from function(f"shader{i}", huge_block(1))


def byte_chain(size: int) -> Lines:
    yield "%bytes0 = bitcast i32 %x to <4 x i8>"
    for i in range(size):
        yield f"%word{i} = mul i32 %x, {i + 2}"
        yield f"%other{i} = bitcast i32 %word{i} to <4 x i8>"
        operands = f"<4 x i8> %bytes{i}, <4 x i8> %other{i}"
        yield f"%bytes{i + 1} = " + (f"call <4 x i8> @llvm.ssub.sat.v4i8({operands})" if i % 2
                                     else f"add <4 x i8> %bytes{i}, %other{i}")
    yield keep(f"<4 x i8> %bytes{size}")


def in_main(body: Callable[[int], Lines]) -> Callable[[int], Lines]:
    return lambda size: function("main", body(size))


# Each shape with its full size.
SHAPES: dict[str, tuple[Callable[[int], Lines], int]] = {
    "huge-block": (in_main(huge_block), 20_000),
    "early-exits": (in_main(early_exits), 40_000),
    "loop-nest": (in_main(loop_nest), 5_000),
    "branch-nest": (in_main(branch_nest), 20_000),
    "vector-chain": (in_main(vector_chain), 100_000),
    "index-chain": (in_main(index_chain), 100_000),
    "hoist-chain": (in_main(hoist_chain), 50_000),
    "dead-chain": (in_main(dead_chain), 100_000),
    "fetch-chain": (in_main(fetch_chain), 20_000),
    "shuffle-chain": (in_main(shuffle_chain), 20_000),
    "byte-chain": (in_main(byte_chain), 10_000),
    "voting-loops": (in_main(voting_loops), 10_000),
    "result-users": (in_main(result_users), 100_000),
    "operand-users": (in_main(operand_users), 100_000),
    "functions": (many_functions, 5_000),
    "msaa-groups": (in_main(lambda size: msaa_loads(size, 4)), 30_000),
    "msaa-distinct": (in_main(lambda size: msaa_loads(size, 1)), 30_000),
}


def write_shape(folder: Path, name: str, divisor: int) -> Path:
    generate, size = SHAPES[name]
    path = folder / f"{name}-{size // divisor}.ll"
    folder.mkdir(parents=True, exist_ok=True)
    lines = ['target triple = "amdgcn-mesa-mesa3d"', *generate(size // divisor), ""]
    path.write_text("\n".join(lines))
    return path


if __name__ == "__main__":
    for shape in SHAPES:
        write_shape(Path(sys.argv[1]), shape, int(sys.argv[2]) if sys.argv[2:] else 1)
