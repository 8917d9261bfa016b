#!/usr/bin/env python3
"""Write src/target/processors.def and features.def by probing LLVM's tools.

LLVM's C API does not say what a processor can do, so each feature is an instruction that
llvm-mc accepts or not. Those that are new in LLVM 23 are probed with conda-forge's clang, and
keep their rows where there is no micromamba. With --check, fail if the committed file is out of
date.
"""

import re
import subprocess
from dataclasses import dataclass

from generated import ROOT, banner, publish

TABLE = "src/target/processors.def"
FEATURE_NAMES = "src/target/features.def"
TRIPLE = "amdgcn-amd-amdhsa"
SKIPPED = 77
MASKS = "row_mask:0xf bank_mask:0xf"
SAMPLE = "s[0:7], s[8:11] dmask:0x1"
DIM = "dim:SQ_RSRC_IMG_1D"

# A processor has a feature if it assembles any of the instructions.
PROBES = {
    "IMAGES": ["image_load v0, v2, s[0:7] dmask:0x1", f"image_load v0, v2, s[0:7] dmask:0x1 {DIM}"],
    "D16": ["buffer_load_format_d16_x v0, off, s[0:3], s4"],
    "PACKED_D16": ["buffer_load_format_d16_xy v0, off, s[0:3], s4"],
    "A16": ["image_load v0, v2, s[0:7] dmask:0x1 a16",
            f"image_load v0, v2, s[0:7] dmask:0x1 {DIM} a16"],
    "G16": [f"image_sample_d_g16 v0, [v1, v2, v3], {SAMPLE} {DIM}"],
    "MSAA_LOAD": ["image_msaa_load v[0:3], [v4, v5, v6], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA",
                  "image_msaa_load v0, [v4, v5, v6], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA"],
    "BPERMUTE": ["ds_bpermute_b32 v0, v1, v2"],
    "SWIZZLE_ROTATE": ["ds_swizzle_b32 v0, v1 offset:swizzle(ROTATE,0,1)"],
    "DPP": [f"v_mov_b32_dpp v0, v1 row_mirror {MASKS}"],
    "DPP_WAVE_SHIFTS": [f"v_mov_b32_dpp v0, v1 wave_shl:1 {MASKS}"],
    "DPP_ROW_BCAST": [f"v_mov_b32_dpp v0, v1 row_bcast:15 {MASKS}"],
    "DPP_ROW_SHARE": [f"v_mov_b32_dpp v0, v1 row_share:1 {MASKS}",
                      f"v_mov_b32_dpp v0, v1 row_newbcast:1 {MASKS}"],
    "DPP_ROW_XMASK": [f"v_mov_b32_dpp v0, v1 row_xmask:1 {MASKS}"],
    "DPP8": ["v_mov_b32_dpp v0, v1 dpp8:[1,0,3,2,5,4,7,6]"],
    "PERMLANE16": ["v_permlane16_b32 v0, v1, s0, s1"],
    "PERMLANE16_VAR": ["v_permlane16_var_b32 v0, v1, v2"],
    "PERMLANE64": ["v_permlane64_b32 v0, v1"],
    "PERMLANE16_SWAP": ["v_permlane16_swap_b32 v0, v1"],
    "PERMLANE32_SWAP": ["v_permlane32_swap_b32 v0, v1"],
    "MED3_16": ["v_med3_f16 v0, v1, v2, v3"],
    "MUL_LEGACY": ["v_mul_legacy_f32 v0, v1, v2"],
    "FMA_LEGACY": ["v_fma_legacy_f32 v0, v1, v2, v3"],
    "WAVE32": ["s_and_saveexec_b32 s0, s1"],
    "DPP_SCALAR_SOURCE": [f"v_add3_u32_e64_dpp v0, v1, s0, v2 row_mirror {MASKS}"],
    "MIN_NUM": ["v_min_num_f32 v0, v1, v2"],
    "DOT": ["v_dot4_u32_u8 v0, v1, v2, v3"],
    "DOT_IN_PLACE": ["v_dot4c_i32_i8 v0, v1, v2"],
    "HALF_DOT": ["v_dot2_f32_f16 v0, v1, v2, v3"],
    "BFLOAT_ROUNDING": ["v_cvt_pk_bf16_f32 v0, v1, v2"],
}

# LLVM merges these two loads exactly where image_msaa_load exists and has no known fault.
MSAA_PAIR = """define float @f(<8 x i32> %image) {
  %a = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 0, i32 0, i32 0, <8 x i32> %image,
                                                 i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 0, i32 0, i32 1, <8 x i32> %image,
                                                 i32 0, i32 0)
  %sum = fadd float %a, %b
  ret float %sum
}"""


def run(command: list[str], text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


@dataclass
class Tools:
    """Command lines of one LLVM. A processor's name is appended to the last two."""

    major: int
    list_processors: list[str]
    list_features: list[str]
    assemble: list[str]
    merge_loads: list[str]


def debian_tools(major: int) -> Tools:
    return Tools(major, [f"llc-{major}", "-mtriple=amdgcn", "-mcpu=help"],
                 [f"llc-{major}", "-mtriple=amdgcn", "-mattr=help"],
                 [f"llvm-mc-{major}", f"-triple={TRIPLE}", "-mcpu"],
                 [f"opt-{major}", "-S", "-mtriple=amdgcn", "-passes=amdgpu-image-intrinsic-opt",
                  "-mcpu"])


def conda_tools(major: int) -> Tools | None:
    script = ROOT / "tools/conda-environment.sh"
    done = subprocess.run([script, f"clang{major}", f"clang={major}"], stdout=subprocess.PIPE,
                          text=True, check=False)
    if done.returncode == SKIPPED:
        return None
    done.check_returncode()
    clang = f"{done.stdout.strip()}/bin/clang"
    return Tools(major, [clang, f"--target={TRIPLE}", "-print-supported-cpus"],
                 [clang, "-cc1as", "-triple", TRIPLE, "-target-feature", "+help"],
                 [clang, "-cc1as", "-triple", TRIPLE, "-filetype", "asm", "-target-cpu"],
                 [clang, "-cc1", "-triple", TRIPLE, "-S", "-O2", "-o", "-", "-x", "ir",
                  "-target-cpu"])


def processor_names(tools: Tools) -> set[str]:
    listing = run(tools.list_processors).stderr
    return set(re.findall(r"^\s+(\S+)(?: +- Select the.*)?$", listing, re.MULTILINE))


def feature_names(tools: Tools) -> set[str]:
    listing = run(tools.list_features).stderr.partition("Available features")[2]
    return set(re.findall(r"^  (\S+) +- ", listing, re.MULTILINE))


def generation(tools: Tools, name: str) -> int:
    output = run([*tools.assemble, name], ".long .amdgcn.gfx_generation_number").stdout
    match = re.search(r"\.long\s+(\d+)", output)
    assert match, name
    return int(match[1])


def features(tools: Tools, name: str) -> list[str]:
    probes = [(feature, line) for feature, lines in PROBES.items() for line in lines]
    errors = run([*tools.assemble, name], "\n".join(line for _, line in probes)).stderr
    rejected = {int(number) for number in re.findall(r"<stdin>:(\d+):\d+: error", errors)}
    found = [feature for number, (feature, _) in enumerate(probes, 1) if number not in rejected]
    if tools.major == 19 and "DPP_ROW_SHARE" in found:
        found.append("SWIZZLE_ROTATE")  # the older assembler has no syntax for this mode
    if "MSAA_LOAD" in found and re.search(r"image.msaa.load",
                                          run([*tools.merge_loads, name], MSAA_PAIR).stdout):
        found.append("MSAA_MERGE")
    return list(dict.fromkeys(found))


def row(tools: Tools, name: str) -> str:
    if name.startswith("generic"):
        return f'PROCESSOR("{name}", 0, 0)\n'
    listed = " | ".join("FEATURE_" + feature for feature in features(tools, name))
    return f'PROCESSOR("{name}", {generation(tools, name)}, {listed})\n'


def main() -> None:
    rows: dict[str, str] = {}
    names: set[str] = set()
    newest = conda_tools(23)
    for tools in filter(None, [debian_tools(22), debian_tools(19), newest]):
        rows |= {name: row(tools, name) for name in processor_names(tools) - rows.keys()}
        names |= feature_names(tools)
    if not newest:
        names.update(re.findall(r'FEATURE\("(.*)"', (ROOT / FEATURE_NAMES).read_text()))
        committed = re.finditer(r'PROCESSOR\("(.*)".*\n', (ROOT / TABLE).read_text())
        rows = {match[1]: match[0] for match in committed} | rows
    publish(TABLE, banner(__file__, "PROCESSOR(name, generation, features), sorted by name")
            + "".join(rows[name] for name in sorted(rows)))
    publish(FEATURE_NAMES, banner(__file__, "FEATURE(name), for all that -mattr may name")
            + "".join(f'FEATURE("{name}")\n' for name in sorted(names)))


if __name__ == "__main__":
    main()
