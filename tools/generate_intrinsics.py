#!/usr/bin/env python3
"""Write src/target/intrinsics.def, layouts.def and name_index.def from LLVM's Intrinsics.td.

With --check, fail instead if the committed files are out of date.
"""

import json
import re
import subprocess
from typing import Any

from generated import banner, publish

OLDEST, NEWEST = 19, 22
INDEX_SIZE = 4096

Record = dict[str, Any]
Layout = tuple[tuple[str, int], ...]

# (name pattern after "llvm.amdgcn.", family, roles of the leading operands).
# A family is what rules are dispatched on; OTHER marks calls that only analyses look at.
BUFFER = r"(\.ptr)?\."
AMDGPU = [
    ("raw" + BUFFER + "buffer.load", "BUFFER_LOAD", "RESOURCE OFFSET SCALAR_OFFSET CACHE"),
    ("struct" + BUFFER + "buffer.load", "BUFFER_LOAD", "RESOURCE INDEX OFFSET SCALAR_OFFSET CACHE"),
    ("s.buffer.load", "SCALAR_LOAD", "RESOURCE OFFSET CACHE"),
    ("raw" + BUFFER + "buffer.load.format", "FORMAT_LOAD", "RESOURCE OFFSET SCALAR_OFFSET CACHE"),
    ("struct" + BUFFER + "buffer.load.format", "FORMAT_LOAD",
     "RESOURCE INDEX OFFSET SCALAR_OFFSET CACHE"),
    ("raw" + BUFFER + "tbuffer.load", "FORMAT_LOAD", "RESOURCE OFFSET SCALAR_OFFSET FORMAT CACHE"),
    ("struct" + BUFFER + "tbuffer.load", "FORMAT_LOAD",
     "RESOURCE INDEX OFFSET SCALAR_OFFSET FORMAT CACHE"),
    ("raw" + BUFFER + "buffer.store.format", "FORMAT_STORE",
     "DATA RESOURCE OFFSET SCALAR_OFFSET CACHE"),
    ("struct" + BUFFER + "buffer.store.format", "FORMAT_STORE",
     "DATA RESOURCE INDEX OFFSET SCALAR_OFFSET CACHE"),
    ("raw" + BUFFER + "tbuffer.store", "FORMAT_STORE",
     "DATA RESOURCE OFFSET SCALAR_OFFSET FORMAT CACHE"),
    ("struct" + BUFFER + "tbuffer.store", "FORMAT_STORE",
     "DATA RESOURCE INDEX OFFSET SCALAR_OFFSET FORMAT CACHE"),
    ("readlane", "READLANE", "SOURCE LANE"),
    ("readfirstlane", "READFIRSTLANE", "SOURCE"),
    ("writelane", "WRITELANE", "SOURCE LANE OLD"),
    ("permlane64", "PERMLANE64", "SOURCE"),
    ("permlanex?16", "PERMLANE16", "OLD SOURCE SELECT SELECT_HIGH FETCH_INACTIVE BOUND_CONTROL"),
    ("permlanex?16.var", "PERMLANE16", "OLD SOURCE SELECT FETCH_INACTIVE BOUND_CONTROL"),
    ("permlane(16|32).swap", "SWAP", "OLD SOURCE FETCH_INACTIVE BOUND_CONTROL"),
    ("permlane.(bcast|up|down|xor)", "PERMLANE_GROUP", "SOURCE SELECT WIDTH"),
    ("ds.bpermute", "BPERMUTE", "LANE SOURCE"),
    ("wave.shuffle", "WAVE_SHUFFLE", "SOURCE LANE"),
    ("ds.swizzle", "SWIZZLE", "SOURCE SELECT"),
    ("update.dpp", "DPP", "OLD SOURCE SELECT ROW_MASK BANK_MASK BOUND_CONTROL"),
    ("mov.dpp", "DPP", "SOURCE SELECT ROW_MASK BANK_MASK BOUND_CONTROL"),
    ("mov.dpp8", "DPP8", "SOURCE SELECT"),
    ("wavefrontsize", "WAVE_SIZE", ""),
    ("mbcnt.(lo|hi)", "MBCNT", "MASK ADDEND"),
    ("ballot", "BALLOT", "SOURCE"),
    ("[if]cmp", "WAVE_COMPARE", "LEFT RIGHT PREDICATE"),
    ("wqm.vote", "WQM_VOTE", "SOURCE"),
    (r"wave.reduce.\w+", "WAVE_REDUCE", "SOURCE"),
    ("s.(wqm|quadmask|bitreplicate)", "QUAD_MASK", "SOURCE"),
    ("rcp", "RCP", "SOURCE"),
    ("sqrt|rsq|tanh", "SQRT", "SOURCE"),
    ("log|exp2", "LOG_EXP", "SOURCE"),
    ("frexp.(mant|exp)", "FREXP", "SOURCE"),
    ("class", "CLASS", "SOURCE MASK"),
    ("cvt.pkrtz", "PKRTZ", "LEFT RIGHT"),
    ("cvt.pk(norm)?.[iu]16", "PACK", "LEFT RIGHT"),
    ("cvt.off.f32.i4", "CVT_OFF", "SOURCE"),
    ("[us]bfe", "BFE", "SOURCE OFFSET WIDTH"),
    ("fmed3", "FMED3", ""),
    ("fmul.legacy", "LEGACY_MUL", "LEFT RIGHT"),
    ("fma.legacy", "LEGACY_MUL", "LEFT RIGHT ADDEND"),
    ("trig.preop", "TRIG_PREOP", "SOURCE INDEX"),
    ("fract", "FRACT", "SOURCE"),
    ("cube(id|ma|sc|tc)", "CUBE", ""),
    ("perm", "PERM", "LEFT RIGHT SELECT"),
    ("[su]dot[248]", "DOT", "LEFT RIGHT ADDEND CLAMP"),
    ("sudot[48]", "DOT", "LEFT_FORMAT LEFT RIGHT_FORMAT RIGHT ADDEND CLAMP"),
    ("fdot2|lerp|sad.u8|mul.[iu]24", "OTHER", ""),
    ("exp(.row|.compr)?", "EXPORT", "INDEX MASK DATA"),
    ("kill", "KILL", "SOURCE"),
    ("s.sendmsg(halt)?", "SENDMSG", "SELECT DATA"),
    ("implicitarg.ptr", "IMPLICIT_ARGS", ""),
    ("is.(shared|private)|prng.b32|make.buffer.rsrc", "SEGMENT", "SOURCE"),
    ("mfma.*f8f6f4", "MATRIX", "LEFT RIGHT ADDEND LEFT_FORMAT RIGHT_FORMAT"),
    ("wmma.*f8f6f4", "MATRIX", "LEFT_FORMAT LEFT RIGHT_FORMAT RIGHT"),
    ("work(item|group).id.[xyz]|wave.id|inverse.ballot|set.inactive|(strict.|soft)?wqm|"
     "(strict.)?wwm|wqm.demote|live.mask|ps.live|s.getpc|dispatch.(ptr|id)|queue.ptr|"
     "kernarg.segment.ptr|implicit.buffer.ptr|s.barrier|wave.barrier|sin|cos", "OTHER", ""),
]

# LLVM's own intrinsics that analyses read or rules emit. Each works element by element.
ELEMENTWISE = """abs smin smax umin umax ctpop ctlz cttz bswap bitreverse fshl fshr sadd.sat
    uadd.sat ssub.sat usub.sat fabs copysign canonicalize sqrt fma fmuladd minnum maxnum minimum
    maximum minimumnum maximumnum floor ceil trunc rint nearbyint round roundeven ldexp sin cos
    exp exp2 exp10 log log2 log10 pow powi is.fpclass fptosi.sat fptoui.sat""".split()
GENERIC = ["lifetime.start", "lifetime.end", "assume", "sideeffect", "read_register"]

IMAGE_FAMILIES = [
    (r"SAMPLE.*_nortn", "IMAGE_PREFETCH"), (r"SAMPLE.*", "IMAGE_SAMPLE"),
    (r"GATHER4.*", "IMAGE_GATHER"), (r"LOAD.*", "IMAGE_LOAD"), (r"STORE.*", "IMAGE_STORE"),
    (r"ATOMIC.*", "IMAGE_ATOMIC"), (r"GET_.*", "IMAGE_QUERY"), (r"MSAA_LOAD.*", "IMAGE_MSAA"),
]
ADDRESS_ROLES = {"offset": "OFFSET", "bias": "BIAS", "zcompare": "COMPARE", "lod": "LOD",
                 "clamp": "CLAMP", "mip": "MIP"}

# What a name becomes without one operand: (role, pattern, replacement).
SIBLINGS = [
    ("LOD", r"\.l\.", ".lz."), ("MIP", r"\.mip\.", "."), ("BIAS", r"\.b\.", "."),
    ("OFFSET", r"\.o\.", "."), ("GRADIENTS", r"\.c?d\.", ".lz."),
]


def load_records(major: int) -> dict[str, Any]:
    include = subprocess.check_output([f"llvm-config-{major}", "--includedir"], text=True).strip()
    dump = subprocess.check_output(
        [f"llvm-tblgen-{major}", "--dump-json", "-I", include, f"{include}/llvm/IR/Intrinsics.td"])
    records: dict[str, Any] = json.loads(dump)
    return records


def intrinsics_by_name(records: dict[str, Any]) -> dict[str, Record]:
    return {records[key]["LLVMName"] or "llvm." + key[4:].replace("_", "."): records[key]
            for key in records["!instanceof"]["Intrinsic"]}


def identifier(name: str) -> str:
    short = name.removeprefix("llvm.amdgcn.") if name.startswith("llvm.amdgcn.") else name
    return short.replace(".", "_").upper()


def overloads(records: dict[str, Any], intrinsic: Record) -> int:
    """Bit 0 if the result type is part of the name, bit i + 1 if operand i's is."""
    def is_any(entry: Record) -> bool:
        return "LLVMAnyType" in records[entry["def"]]["!superclasses"]
    result = any(is_any(entry) for entry in intrinsic["RetTypes"])
    return int(result) + sum(2 << i for i, entry in enumerate(intrinsic["ParamTypes"])
                             if is_any(entry))


def traits(name: str, intrinsic: Record) -> str:
    properties = {entry["def"] for entry in intrinsic["IntrProperties"]}
    found = []
    returns = "IntrWillReturn" in properties or not intrinsic["DisableDefaultAttributes"]
    if returns and "IntrHasSideEffects" not in properties:
        if "IntrNoMem" in properties:
            found.append("PURE")
        elif "IntrReadMem" in properties:
            found.append("READS")
    if "IntrConvergent" in properties:
        found.append("CONVERGENT")
    if name.removeprefix("llvm.") in ELEMENTWISE:
        found.append("ELEMENTWISE")
    return " | ".join("TRAIT_" + trait for trait in found) or "0"


def image_roles(records: dict[str, Any], profile: Record) -> list[str]:
    roles = ["DATA"] * len(profile["DataArgs"]) + ([] if profile["IsAtomic"] else ["DMASK"])
    for argument in profile["AddrArgs"]:
        name = records[argument["def"]]["Name"]
        if re.fullmatch("d.d[hv]", name):
            roles.append("GRADIENTS")
        else:
            roles.append(ADDRESS_ROLES.get(name, "SAMPLE" if name == "fragid" else "COORDINATES"))
    sampler = ["SAMPLER", "UNORM"] if profile["IsSample"] else []
    return roles + ["RESOURCE"] + sampler + ["TEXFAIL", "CACHE"]


def describe(records: dict[str, Any], name: str, intrinsic: Record) -> tuple[str, list[str]] | None:
    """The family and operand roles, or None for an intrinsic that wavefold ignores."""
    if name.startswith("llvm.amdgcn.image.") and "P" in intrinsic:
        profile = records[intrinsic["P"]["def"]]
        roles = image_roles(records, profile)
        assert len(roles) == len(intrinsic["ParamTypes"]), name
        return next(family for pattern, family in IMAGE_FAMILIES
                    if re.fullmatch(pattern, profile["OpMod"])), roles
    for pattern, family, role_names in AMDGPU:
        if re.fullmatch(rf"llvm\.amdgcn\.({pattern})", name):
            return family, role_names.split()
    if name == "llvm.vector.reduce.add":
        return "VECTOR_SUM", ["SOURCE"]
    return ("OTHER", []) if name.removeprefix("llvm.") in ELEMENTWISE + GENERIC else None


def siblings(name: str, roles: list[str], known: dict[str, Record]) -> str:
    links = []
    for role, pattern, replacement in SIBLINGS:
        sibling = re.sub(pattern, replacement, name)
        if ".image." in name and role in roles and sibling != name and sibling in known:
            links.append(f"[SIBLING_NO_{role}] = INTR_{identifier(sibling)}")
    if name.startswith("llvm.amdgcn.image.load.") and "SAMPLE" in roles:
        for suffix, form in ("", ".msaa.load."), ("_GFX10", ".msaa.load.x."):
            four_samples = identifier(name.replace(".load.", form))
            links.append(f"[SIBLING_FOUR_SAMPLES{suffix}] = INTR_{four_samples}")
    return ", ".join(links) or "0"


def check_names_are_unambiguous(listed: list[str], every_name: list[str]) -> None:
    """Lookup takes what follows an overloaded name for types if it starts like one."""
    for name in every_name:
        for match in re.finditer(r"\.(v\d|[ifp]\d|bf|sl)", name):
            assert name[:match.start()] not in listed, name


def name_index(names: list[str]) -> list[str]:
    """An open-addressed hash table of the names, hashed as find_intrinsic does."""
    slots = ["NONE"] * INDEX_SIZE
    for name in names:
        value = 0
        for letter in name.removeprefix("llvm.").removeprefix("amdgcn.").encode():
            value = (value * 33 + letter) % INDEX_SIZE
        while slots[value] != "NONE":
            value = (value + 1) % INDEX_SIZE
        slots[value] = identifier(name)
    return [f"SLOT({at}, {entry})\n" for at, entry in enumerate(slots) if entry != "NONE"]


def main() -> None:
    records = {major: load_records(major) for major in (OLDEST, NEWEST)}
    oldest, newest = (intrinsics_by_name(records[major]) for major in (OLDEST, NEWEST))
    layouts: dict[Layout, int] = {(): 0}
    rows, listed, overloaded = [], [], []
    for name, intrinsic in sorted(newest.items()):
        description = describe(records[NEWEST], name, intrinsic)
        if description is None:
            continue
        family, roles = description
        layout = tuple((role, roles.index(role)) for role in dict.fromkeys(roles))
        mask = overloads(records[NEWEST], intrinsic)
        old_mask = overloads(records[OLDEST], oldest[name]) if name in oldest else mask
        listed.append(name)
        overloaded += [name] if mask else []
        rows.append(
            f'INTRINSIC({identifier(name)}, "{name.removeprefix("llvm.")}", {family}, '
            f"{traits(name, intrinsic)}, {layouts.setdefault(layout, len(layouts))}, "
            f"{old_mask:#x}, {mask:#x}, {siblings(name, roles, newest)})\n")
    check_names_are_unambiguous(overloaded, list(newest))

    publish("src/target/intrinsics.def", banner(
        __file__, "INTRINSIC(id, name, family, traits, layout, overloads in LLVM 19 and in 22, "
        "siblings...),\n * sorted by name") + "".join(rows))
    publish("src/target/name_index.def", banner(
        __file__, f"SLOT(place among {INDEX_SIZE}, id)") + "".join(name_index(listed)))
    publish("src/target/layouts.def", banner(
        __file__, "LAYOUT(the first operand of each role...)") + "".join(
        "LAYOUT(" + (", ".join(f"AT({role}, {at})" for role, at in layout) or "0") + ")\n"
        for layout in layouts))


if __name__ == "__main__":
    main()
