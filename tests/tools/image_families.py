"""image_families.py: call every image intrinsic of the table in ways that each image rule must
and must not rewrite, and compare each resulting call with what its name alone predicts."""

import os
import re
import subprocess
import sys
from pathlib import Path

TARGET = Path(__file__).resolve().parents[2] / "src/target"
HEADER = 'target triple = "amdgcn-amd-amdpal"\n'
PARAMETERS = ("<8 x i32> inreg %img, <4 x i32> inreg %smp, <4 x float> %data, i32 %i, i32 %j, "
              "float %f, float %g, i16 %i16, half %f16")
SIBLINGS = {"LOD": (r"\.l\.", ".lz."), "MIP": (r"\.mip\.", "."), "BIAS": (r"\.b\.", "."),
            "OFFSET": (r"\.o\.", ".")}
ADDRESS = ("BIAS", "GRADIENTS", "COORDINATES", "SAMPLE", "LOD", "CLAMP", "MIP")


def table():
    """(name, family, the role of each operand) for every image intrinsic."""
    layouts = [re.findall(r"AT\((\w+), (\d+)\)", line) for line in
               (TARGET / "layouts.def").read_text().splitlines() if line.startswith("LAYOUT")]
    rows = re.findall(r'"amdgcn\.(image\.[^"]*)", IMAGE_(\w+), [^,]*, (\d+),',
                      (TARGET / "intrinsics.def").read_text())
    for name, family, layout in rows:
        starts = {int(at): role for role, at in layouts[int(layout)]}
        roles = []
        for at in range(max(starts) + 1):
            roles.append(starts.get(at) or roles[-1])
        yield name, family, roles


class Variant:
    """One call. `changes` gives some roles another operand than an unknown 32-bit one."""

    def __init__(self, name, family, roles, changes=None, use="whole"):
        self.name, self.family, self.roles = name, family, roles
        self.changes, self.use = changes or {}, use

    def data_type(self):
        if self.family != "ATOMIC":
            return "<4 x float>"
        if ".pk." in self.name:
            return "<2 x bfloat>" if "bf16" in self.name else "<2 x half>"
        return "float" if re.search(r"\.(flt|fmin|fmax)\.", self.name) else "i32"

    def operand(self, role):
        kind = "float" if "SAMPLER" in self.roles else "i32"
        if role in self.changes:
            return self.changes[role].format(kind=kind, zero="0.0" if kind == "float" else "0")
        one_channel = self.family == "GATHER" or self.family == "MSAA" and ".x." not in self.name
        return {"DATA": f"{self.data_type()} " + ("%data" if self.family == "STORE" else
                                                  "zeroinitializer"),
                "DMASK": "i32 2" if one_channel else "i32 15", "OFFSET": "i32 %j",
                "COMPARE": "float %g", "RESOURCE": "<8 x i32> %img", "SAMPLER": "<4 x i32> %smp",
                "UNORM": "i1 false", "TEXFAIL": "i32 0", "CACHE": "i32 0",
                }.get(role, "float %f" if kind == "float" else "i32 %i")

    def function(self, number):
        has_result = self.family not in ("STORE", "PREFETCH")
        result = self.data_type() if has_result else "void"
        operands = ", ".join(self.operand(role) for role in self.roles)
        use = {"whole": f"store {result} %r" if has_result else "store i32 0",
               "third": "%e = extractelement <4 x float> %r, i32 2\n  store float %e",
               "half": "%h = fptrunc <4 x float> %r to <4 x half>\n  store <4 x half> %h"}[self.use]
        processor = ("gfx1200" if re.search(r"\.(flt|pk)\.", self.name) else
                     "gfx1150" if self.family == "MSAA" and ".x." not in self.name else "gfx1030")
        return f"""define amdgpu_ps void @f{number}({PARAMETERS}, ptr addrspace(1) %out)
    "target-cpu"="{processor}" {{
  %wide.i32 = zext i16 %i16 to i32
  %wide.float = fpext half %f16 to float
  %padded = shufflevector <4 x float> %data, <4 x float> zeroinitializer,
                          <4 x i32> <i32 0, i32 1, i32 4, i32 4>
  {"%r = " if has_result else ""}call {result} @llvm.amdgcn.{self.name}({operands})
  {use}, ptr addrspace(1) %out
  ret void
}}
"""


def call_pattern(name, result=".*", operands=""):
    """Only type suffixes may follow the name."""
    return rf"call {result} @llvm\.amdgcn\.{re.escape(name)}(\.(v\d+)?(b?f|i)\d+)*\({operands}"


def narrowed_address(roles):
    """getresinfo, which has no coordinates, keeps its level wide."""
    return r"(?!.*%wide).*%[fi]16" if "COORDINATES" in roles else ".*%wide"


def single_rewrites(name, family, roles):
    """(variant, pattern of the expected call)"""
    def variant(changes=None, use="whole"):
        return Variant(name, family, roles, changes, use)
    same = call_pattern(name, operands="(?!.*(half|i16) %[fi]16)")
    yield variant(), same
    for role, (pattern, replacement) in SIBLINGS.items():
        if role in roles and re.search(pattern, name):
            zero, one = ("i32 0", "i32 1") if role in ("MIP", "OFFSET") else ("float -0.0",
                                                                              "float 1.0")
            yield variant({role: zero}), call_pattern(re.sub(pattern, replacement, name))
            yield variant({role: one}), same
    if "GRADIENTS" in roles:
        flat = name if "CLAMP" in roles else re.sub(r"\.c?d\.", ".lz.", name)
        yield variant({"GRADIENTS": "float 0.0"}), call_pattern(flat)
        yield (variant({"GRADIENTS": "float %wide.float"}),
               call_pattern(name, operands=r".*half %f16, float %f,"))
    address = [role for role in ADDRESS if role in roles]
    narrow = {role: "{kind} %wide.{kind}" for role in address}
    yield variant(narrow), call_pattern(name, operands=narrowed_address(roles))
    for role in address:
        others = {other: text for other, text in narrow.items() if other != role}
        yield variant(others), call_pattern(name, operands=".*%wide" if set(others) - {"GRADIENTS"}
                                            else "")
    if family in ("LOAD", "SAMPLE", "QUERY"):
        yield variant(use="third"), call_pattern(name, "float", "i32 4,")
    if family in ("GATHER", "MSAA"):
        yield variant(use="third"), call_pattern(name, "<4 x float>")
    if family in ("LOAD", "SAMPLE", "GATHER", "MSAA", "QUERY"):
        yield variant(use="half"), call_pattern(
            name, "<4 x float>" if family == "QUERY" else "<4 x half>")
    if family == "STORE":
        yield (variant({"DATA": "<4 x float> %padded"}),
               call_pattern(name, operands=r"<2 x float> %\w+, i32 3,"))


def all_rewrites_together(name, family, roles):
    changes = {role: "{kind} %wide.{kind}" for role in ADDRESS}
    expected = name
    for role, (pattern, replacement) in SIBLINGS.items():
        if re.search(pattern, name):
            changes[role] = "i32 0" if role == "OFFSET" else "{kind} {zero}"
            expected = re.sub(pattern, replacement, expected)
    reads = family in ("LOAD", "SAMPLE", "GATHER", "MSAA")
    yield (Variant(name, family, roles, changes, "half" if reads else "whole"),
           call_pattern(expected, "<4 x half>" if reads else ".*", narrowed_address(roles)))


def run(generate, options):
    cases = [case for row in table() for case in generate(*row)]
    module = HEADER + "".join(variant.function(i) for i, (variant, _) in enumerate(cases))
    fold = Path(__file__).with_name("fold.sh")
    output = subprocess.check_output([fold, *options, "/dev/stdin"], input=module, text=True)
    calls = re.findall(r"^define .*?(call [^\n]*)", output, re.MULTILINE | re.DOTALL)
    assert len(calls) == len(cases) > 700
    faults = [f"{variant.name} {variant.changes}: wanted {pattern}, got {call}"
              for (variant, pattern), call in zip(cases, calls) if not re.match(pattern, call)]
    if faults:
        sys.exit("\n".join(faults[:20]))
    print(f"{len(cases)} calls on LLVM {os.environ['WAVEFOLD_LLVM_MAJOR']}")


if sys.argv[1] == "single":
    run(single_rewrites, ["--no-llc", "--trials=2"])
else:
    run(all_rewrites_together, ["--trials=4"])
