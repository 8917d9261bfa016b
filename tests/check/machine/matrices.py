"""MFMA and WMMA multiply matrices that are laid out as AMD's guides say.

RUN: %python %s
"""

import random
import subprocess
import sys
import tempfile
from itertools import product


def cdna(side, depth, height=4):
    """Where an element lies, as (lane, item): of A by (row, k), and of D by (row, column)."""
    per_lane, groups = depth * side // 64, 64 // side
    return (lambda i, k: [(i + side * (k // per_lane), k % per_lane)],
            lambda i, j: (j + side * (i // height % groups),
                          i % height + height * (i // (height * groups))))


def rdna3(size):
    return (lambda i, k: [(lane, k) for lane in range(i, size, 16)],
            lambda i, j: (j + 16 * (i % (size // 16)), i // (size // 16)))


RDNA4_WAVE32 = (lambda i, k: [(i + 16 * (k // 4 % 2), k // 8 * 4 + k % 4)],
                lambda i, j: (j + 16 * (i // 8), i % 8))
RDNA4_WAVE64 = (lambda i, k: [(i + 16 * (k // 4), k % 4)],
                lambda i, j: (j + 16 * (i // 8) + 32 * (i // 4 % 2), i % 4))

# processor, wave size, instruction, type of A and B, type of D, side, depth, layout
CASES = [
    ("gfx90a", 64, "v_mfma_f32_32x32x8f16", "f16", "f32", 32, 8, cdna(32, 8)),
    ("gfx90a", 64, "v_mfma_f32_16x16x16bf16_1k", "bf16", "f32", 16, 16, cdna(16, 16)),
    ("gfx942", 64, "v_mfma_i32_16x16x32_i8", "i8", "i32", 16, 32, cdna(16, 32)),
    ("gfx942", 64, "v_mfma_f64_16x16x4_f64", "f64", "f64", 16, 4, cdna(16, 4, 1)),
    ("gfx1100", 32, "v_wmma_f32_16x16x16_f16", "f16", "f32", 16, 16, rdna3(32)),
    ("gfx1100", 64, "v_wmma_f32_16x16x16_bf16", "bf16", "f32", 16, 16, rdna3(64)),
    ("gfx1201", 32, "v_wmma_i32_16x16x16_iu8", "i8", "i32", 16, 16, RDNA4_WAVE32),
    ("gfx1201", 64, "v_wmma_f32_16x16x16_f16", "f16", "f32", 16, 16, RDNA4_WAVE64),
]


def flattened(elements):
    return [value for _, value in sorted(elements.items())]


def is_right(processor, size, name, factor_type, sum_type, side, depth, layout):
    factor_places, sum_place = layout
    a, b, c = ([[random.randrange(-9, 10) for _ in range(width)] for _ in range(side)]
               for width in (depth, depth, side))  # b is transposed
    factors = [flattened({place: matrix[i][k] for i, k in product(range(side), range(depth))
                          for place in factor_places(i, k)}) for matrix in (a, b)]
    cells = list(product(range(side), repeat=2))
    addend = flattened({sum_place(i, j): c[i][j] for i, j in cells})
    expected = flattened({sum_place(i, j): c[i][j] + sum(x * y for x, y in zip(a[i], b[j]))
                          for i, j in cells})
    buffers = [(sum_type, addend), (factor_type, factors[0]), (factor_type, factors[1])]
    types = [f"<{len(values) // size * int(element.lstrip('bfi')) // 32} x i32>"
             for element, values in buffers]
    loads = [f"%at{i} = getelementptr {kind}, ptr addrspace(1) %p{i}, i32 %id\n"
             f"%m{i} = load {kind}, ptr addrspace(1) %at{i}" for i, kind in enumerate(types)]
    signs = " neg_lo:[1,1,0]" * name.endswith("iu8")
    with tempfile.NamedTemporaryFile("w", suffix=".ll") as file:
        print('target triple = "amdgcn-amd-amdhsa"',
              "define amdgpu_kernel void @f(ptr addrspace(1) %p0, ptr addrspace(1) %p1, "
              "ptr addrspace(1) %p2) {", "%id = call i32 @llvm.amdgcn.workitem.id.x()", *loads,
              f'%d = call {types[0]} asm "{name} $0, $2, $3, $1{signs}", "=&v,v,v,v"('
              f"{types[0]} %m0, {types[1]} %m1, {types[2]} %m2)",
              f"store {types[0]} %d, ptr addrspace(1) %at0", "ret void }",
              sep="\n", file=file, flush=True)
        printed = subprocess.run(
            ["wavefold", "run", "--machine", f"-mcpu={processor}", f"-mattr=+wavefrontsize{size}",
             *(f"--arg={element}[{len(values)}]={','.join(map(str, values))}"
               for element, values in buffers), file.name],
            stdout=subprocess.PIPE, text=True, check=True).stdout
    return [float(word) for word in printed.split("]\n")[1].split()[:len(expected)]] == expected


random.seed(0)
wrong = [case[:3] for case in CASES if not is_right(*case)]
sys.exit(f"wrong: {wrong}" if wrong else 0)
