"""Pins the instructions and modifiers that plain IR does not lead to, or that the interpreter
does not model. Each runs as inline assembly under `wavefold run --machine`, against its formula in
AMD's guides. $0 is the result, which starts as c, and $1, $2 and $3 are a, b and c.

RUN: %python %s
"""

import random
import struct
import subprocess
import sys
import tempfile

EDGES = [0, 1, 0x7F, 0x80, 0x8000, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0xFF00FF00]
SAMPLES = 48


def parts(word, width, is_signed=False):
    fields = [word >> at & (1 << width) - 1 for at in range(0, 32, width)]
    return [field - (field >> width - 1 << width) * is_signed for field in fields]


def signed(word):
    return parts(word, 32, True)[0]


def within(value, lowest, highest):
    return min(max(value, lowest), highest)


def dot(a, b, width, a_is_signed, b_is_signed):
    return sum(x * y for x, y in zip(parts(a, width, a_is_signed), parts(b, width, b_is_signed)))


def distance(a, b, width, skips_zeros=False):
    return sum(abs(x - y) for x, y in zip(parts(a, width), parts(b, width)) if y or not skips_zeros)


def joined(fields, width):
    return sum((field & (1 << width) - 1) << width * i for i, field in enumerate(fields))


def single(value):
    return struct.unpack("I", struct.pack("f", value))[0]


def half(value):
    return struct.unpack("H", struct.pack("e", value))[0]


def as_single(word):
    return struct.unpack("f", struct.pack("I", word))[0]


def as_halves(word):
    return struct.unpack("ee", struct.pack("I", word))


def half_dot(a, b):
    return sum(x * y for x, y in zip(as_halves(a), as_halves(b)))


SCC = "\n s_cselect_b32 $0, 1, 0"
INTEGERS = {
    "gfx90a": {
        "v_dot2_i32_i16 $0, $1, $2, $3": lambda a, b, c: dot(a, b, 16, True, True) + c,
        "v_dot2_u32_u16 $0, $1, $2, $3 clamp":
            lambda a, b, c: min(dot(a, b, 16, False, False) + c, 2**32 - 1),
        "v_dot2c_i32_i16 $0, $1, $2": lambda a, b, c: dot(a, b, 16, True, True) + c,
        "v_dot4_i32_i8 $0, $1, $2, $3 clamp":
            lambda a, b, c: within(dot(a, b, 8, True, True) + signed(c), -2**31, 2**31 - 1),
        "v_dot4c_i32_i8 $0, $1, $2": lambda a, b, c: dot(a, b, 8, True, True) + c,
        "v_dot4_u32_u8 $0, $1, $2, $3": lambda a, b, c: dot(a, b, 8, False, False) + c,
        "v_dot8_i32_i4 $0, $1, $2, $3": lambda a, b, c: dot(a, b, 4, True, True) + c,
        "v_dot8c_i32_i4 $0, $1, $2": lambda a, b, c: dot(a, b, 4, True, True) + c,
        "v_dot8_u32_u4 $0, $1, $2, $3": lambda a, b, c: dot(a, b, 4, False, False) + c,
        "v_sad_u8 $0, $1, $2, $3": lambda a, b, c: distance(a, b, 8) + c,
        "v_sad_hi_u8 $0, $1, $2, $3": lambda a, b, c: (distance(a, b, 8) << 16) + c,
        "v_sad_u16 $0, $1, $2, $3": lambda a, b, c: distance(a, b, 16) + c,
        "v_sad_u32 $0, $1, $2, $3": lambda a, b, c: abs(a - b) + c,
        "v_msad_u8 $0, $1, $2, $3": lambda a, b, c: distance(a, b, 8, True) + c,
        "v_lerp_u8 $0, $1, $2, $3": lambda a, b, c: joined(
            [x + y + z % 2 >> 1 for x, y, z in zip(parts(a, 8), parts(b, 8), parts(c, 8))], 8),
        "v_sat_pk_u8_i16 $0, $1":
            lambda a, b, c: joined([within(x, 0, 255) for x in parts(a, 16, True)], 8),
        "v_subrev_co_u32 $0, vcc, $1, $2\n v_addc_co_u32 $0, vcc, 0, $0, vcc":
            lambda a, b, c: b - a + (a > b),
        "v_add_u16 $0, $1, $2": lambda a, b, c: (a + b) % 65536,
        "v_mad_u16 $0, $1, $2, $1 op_sel:[1,0,0,1]":
            lambda a, b, c: joined([c, (a >> 16) * b + a], 16),
        "v_sub_u32_sdwa $0, sext($1), $2 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE "
        "src0_sel:BYTE_2 src1_sel:WORD_1":
            lambda a, b, c: c & ~0xFF00 | (parts(a, 8, True)[2] - (b >> 16)) % 256 << 8,
        "v_mov_b32_sdwa $0, $1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_3":
            lambda a, b, c: parts(a, 8, True)[3] << 8,
        "v_swap_b32 $0, $1\n v_swap_b32 $0, $1\n v_subrev_u32 $0, $1, $0": lambda a, b, c: c - a,
        "s_absdiff_i32 $0, $1, $2": lambda a, b, c: abs(signed((a - b) % 2**32)),
        "s_bcnt0_i32_b32 $0, $1": lambda a, b, c: 32 - bin(a).count("1"),
        "s_ff0_i32_b32 $0, $1": lambda a, b, c: f"{a:032b}"[::-1].find("0"),
        "s_bitcmp0_b32 $1, $2" + SCC: lambda a, b, c: 1 - (a >> b % 32) % 2,
        "s_bitcmp1_b32 $1, $2\n s_cmov_b32 $0, $2": lambda a, b, c: b if a >> b % 32 & 1 else c,
        "s_cmpk_lt_i32 $1, 0x8001\n s_cmovk_i32 $0, 0xfff0":
            lambda a, b, c: -16 if signed(a) < -32767 else c,
        "s_add_i32 $0, $1, $2" + SCC: lambda a, b, c: not -2**31 <= signed(a) + signed(b) < 2**31,
        "s_lshl1_add_u32 $0, $1, $2" + SCC: lambda a, b, c: 2 * a + b >= 2**32,
        "s_lshl3_add_u32 $0, $1, $2": lambda a, b, c: 8 * a + b,
        "s_lshl4_add_u32 $0, $1, $2": lambda a, b, c: 16 * a + b,
        "s_pack_hh_b32_b16 $0, $1, $2": lambda a, b, c: joined([a >> 16, b >> 16], 16),
        "s_wqm_b32 $0, $1": lambda a, b, c: joined([15 * (x > 0) for x in parts(a, 4)], 4),
        "s_quadmask_b32 $0, $1": lambda a, b, c: joined([x > 0 for x in parts(a, 4)], 1),
    },
    "gfx1100": {
        "v_dot4_i32_iu8 $0, $1, $2, $3 neg_lo:[1,0,0]":
            lambda a, b, c: dot(a, b, 8, True, False) + c,
        "v_dot8_i32_iu4 $0, $1, $2, $3 neg_lo:[0,1,0]":
            lambda a, b, c: dot(a, b, 4, False, True) + c,
        "v_mad_u32_u16 $0, $1, $2, $3": lambda a, b, c: a % 65536 * (b % 65536) + c,
        "v_pk_add_u16 $0, $1, -1 op_sel_hi:[0,1]": lambda a, b, c: joined([a - 1, a - 1], 16),
    },
}
SINGLES = {
    "gfx90a": {
        "v_mad_f32 $0, -$1, |$2|, $3": lambda a, b, c: c - a * abs(b),
        "v_mac_f32 $0, $1, $2": lambda a, b, c: a * b + c,
        "v_subrev_f32 $0, $1, $2 clamp": lambda a, b, c: within(b - a, 0, 1),
        "v_cvt_rpi_i32_f32 $0, $1\n v_cvt_f32_i32 $0, $0": lambda a, b, c: (a + 0.5) // 1,
        "v_cvt_flr_i32_f32 $0, $1\n v_cvt_off_f32_i4 $0, $0":
            lambda a, b, c: parts(int(a // 1), 4, True)[0] / 16,
    },
    "gfx1100": {
        "v_fma_dx9_zero_f32 $0, $1, $2, $3": lambda a, b, c: a * b + c,
        "v_fmac_dx9_zero_f32 $0, $1, $2": lambda a, b, c: a * b + c,
    },
}
HALVES = {
    "gfx90a": {
        "v_dot2_f32_f16 $0, $1, $2, 1.0": lambda a, b, c: single(half_dot(a, b) + 1),
        "v_dot2_f32_f16 $0, $1, $2, 1.0 neg_lo:[1,0,0] neg_hi:[1,0,0]":
            lambda a, b, c: single(1 - half_dot(a, b)),
        "v_mov_b32 $0, 2.0\n v_dot2c_f32_f16 $0, $1, $2":
            lambda a, b, c: single(half_dot(a, b) + 2),
        "v_fma_mixhi_f16 $0, $1, $2, 1.0 op_sel:[1,0,0] op_sel_hi:[1,1,0]":
            lambda a, b, c: joined([c, half(as_halves(a)[1] * as_halves(b)[0] + 1)], 16),
    },
}


def run(processor, texts, inputs):
    """For each text, its result on each triple of words. A workgroup takes one triple."""
    lines = ["%id = call i32 @llvm.amdgcn.workgroup.id.x()"]
    for i, name in enumerate("abc"):
        lines += [f"%{name}.at = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 {i}",
                  f"%{name} = load i32, ptr addrspace(4) %{name}.at"]
    for i, text in enumerate(texts):
        unit = text[0]
        lines += [f'%r{i} = call i32 asm "{unit}_mov_b32 $0, $3\n {text}", '
                  f'"=&{unit},{unit},{unit},{unit},~{{vcc}},~{{scc}}"(i32 %a, i32 %b, i32 %c)',
                  f"%to{i} = getelementptr [{SAMPLES} x i32], ptr addrspace(1) %out, i32 {i}, "
                  "i32 %id", f"store i32 %r{i}, ptr addrspace(1) %to{i}"]
    with tempfile.NamedTemporaryFile("w", suffix=".ll") as file:
        print('target triple = "amdgcn-amd-amdhsa"',
              "define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(4) %in) {",
              *lines, "ret void }", sep="\n", file=file, flush=True)
        words = ",".join(str(word) for triple in inputs for word in triple)
        printed = subprocess.run(
            ["wavefold", "run", "--machine", f"-mcpu={processor}", "--block=1", f"--grid={SAMPLES}",
             f"--arg=u32[{SAMPLES * len(texts)}]", f"--arg=u32[{3 * SAMPLES}]={words}", file.name],
            stdout=subprocess.PIPE, text=True, check=True).stdout
    results = iter(printed.split("]\n")[1].split())
    return [[int(next(results)) for _ in inputs] for _ in texts]


def count_errors(tables, invent, apply):
    errors = 0
    for processor, table in tables.items():
        inputs = [(invent(), invent(), invent()) for _ in range(SAMPLES)]
        for (text, formula), results in zip(table.items(), run(processor, list(table), inputs)):
            for triple, result in zip(inputs, results):
                if result != apply(formula, triple) % 2**32:
                    print(f"{text} of {triple} gives {result}, not {apply(formula, triple)}")
                    errors += 1
    return errors


def eighths():
    """Their sums and products are exact, and none is zero, whose sign Python may see otherwise."""
    return random.randrange(-63, 64, 2) / 8


random.seed(0)
sys.exit(0 < count_errors(INTEGERS, lambda: random.choice(EDGES + [random.getrandbits(32)] * 20),
                          lambda formula, words: formula(*words))
         + count_errors(SINGLES, lambda: single(eighths()),
                        lambda formula, words: single(formula(*map(as_single, words))))
         + count_errors(HALVES, lambda: joined([half(eighths()), half(eighths())], 16),
                        lambda formula, words: formula(*words)))
