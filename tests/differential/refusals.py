"""The folds of LLVM 22 that wavefold refuses. docs/llvm-differences.md explains them to users.

The first entry that covers a fold takes it. Every entry must be needed, and one that changes
values must get a witness from the checker.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from case import Case


@dataclass(frozen=True)
class Fold:
    """A case, with its body after wavefold and after LLVM has run on that."""
    case: Case
    ours: str
    theirs: str

    def of(self, pattern):
        return re.fullmatch(pattern, self.case.intrinsic) is not None

    def has_shape(self, pattern):
        return any(re.fullmatch(pattern, shape) for shape in self.case.shapes)


@dataclass(frozen=True)
class Refusal:
    name: str
    changes_values: bool
    reason: str
    covers: Callable[[Fold], bool]


def their_load(fold):
    """The element count and the element size in bits of the buffer load that LLVM made."""
    count, element = re.search(r"call (?:<(\d+) x )?(\w+)>? @llvm.amdgcn", fold.theirs).groups()
    return int(count or 1), {"half": 16, "float": 32}.get(element) or int(element[1:])


def is_unloadable(fold):
    count, bits = their_load(fold)
    if fold.of(r"s\..*"):
        return count * bits not in (32, 64, 96, 128, 256, 512) or (bits, count) == (16, 6)
    return count not in {8: (1, 4, 8, 16), 16: (1, 2, 4, 8)}.get(bits, (1, 2, 3, 4))


def starts_inside_dword(fold):
    first = re.search(r"elements \[(\d+)", " ".join(fold.case.shapes))
    return first is not None and int(first[1]) * their_load(fold)[1] % 32 != 0


def depends_on_denormal(fold):
    if fold.of("rcp|log") and "bf16" in fold.ours:
        return fold.has_shape("-?(denormal|least|huge)")
    return fold.case.has("flush-f32", "flush-all", "dynamic") and (
        fold.has_shape("-?(denormal|least|huge)")
        or (fold.of("cvt.pkrtz") and fold.has_shape("fpext half.*"))
        or (fold.of("trig.preop") and fold.has_shape("20")))


REFUSALS = [
    Refusal("volatile", False, "A volatile access keeps its width.",
            lambda f: f.case.has(f"policy {-1 << 31}")),
    Refusal("strictfp", False, "Under strictfp a call that may raise or round stays.",
            lambda f: f.case.has("strictfp")),
    Refusal("rsq-denormal", True, "rsq flushes a denormal that llvm.sqrt handles.",
            lambda f: f.case.has("root of float") and f.case.has("1.0 ulp")),
    Refusal("fmed3-infinity", True, "Beside a NaN, fmed3 is a minimum, whatever infinity it has.",
            lambda f: f.of("fmed3") and f.has_shape("-?inf") and "fmed3" not in f.theirs),
    Refusal("fmed3-signalling", True,
            "Moving fmed3's third operand, or narrowing it, changes what a signalling NaN gives.",
            lambda f: f.of("fmed3") and ("fmed3" in f.theirs or f.case.has("snan"))
            and not f.case.has("ieee-off", "gfx1200")
            and (not f.case.has("amdgpu_ps", "amdgpu_cs") or f.case.has("ieee-on"))),
    Refusal("fmed3-zeros", True, "Which of -0 and +0 fmed3 gives may depend on their order.",
            lambda f: f.of("fmed3") and f.has_shape("-?zero") and "fmed3" in f.theirs),
    Refusal("denormal", True,
            "LLVM keeps a denormal that the function or the instruction may flush.",
            depends_on_denormal),
    Refusal("approximate-rcp", False,
            "The hardware's reciprocal is good to 1 ulp and need not be the rounded one. The "
            "checker knows no other, so it has no witness.",
            lambda f: f.of("rcp") and f.has_shape("-?(three|inexact|largest)")),
    Refusal("legacy-zero", True, "A plain product or sum may give a zero of the other sign.",
            lambda f: f.of(r"fm(ul|a)\.legacy") and not f.case.has("nsz")),
    Refusal("trig-preop-nan", True, "trig.preop reads only the exponent, so NaN does not pass.",
            lambda f: f.of("trig.preop") and f.has_shape("-?[qs]nan|undef")),
    Refusal("bit-field", False, "As a shift and a mask, the field takes one instruction more.",
            lambda f: f.case.has("beside a shift")),
    Refusal("readlane-division", True, "An inactive lane's stale value may be a divisor of zero.",
            lambda f: f.of("readlane") and f.has_shape("[us](div|rem)")
            and not f.case.has("constant divisor")),
    Refusal("bpermute-wave64", True,
            "In wave64 on gfx10 and gfx11, each half of the wave reads its own half.",
            lambda f: f.of("ds.bpermute") and f.case.has("wave64")
            and f.case.has("gfx1030", "gfx1100")),
    Refusal("bpermute-inactive", True, "ds.bpermute gives 0 for an inactive source.",
            lambda f: f.of("ds.bpermute")),
    Refusal("nan-lod", True, "A NaN with its sign bit set is not a negative lod.",
            lambda f: f.case.has("-qnan") and ".lz." in f.theirs and ".lz." not in f.ours),
    Refusal("resinfo-a16", True, "getresinfo may read all 32 bits of its level, even with A16.",
            lambda f: f.of(r"image\.getresinfo.*") and ".i16." in f.theirs
            and ".i16." not in f.ours),
    Refusal("constant-address", False, "Packed into halves, these constants take no less code.",
            lambda f: f.of(r"image\..*") and re.search(r"\.[if]16\.v8i32", f.theirs)
            and not re.search(r"\.[if]16\.v8i32", f.ours)
            and not re.search(r"(half|i16) %", f.theirs.split("@llvm")[1].split("<8 x")[0])),
    Refusal("dmask-zero", False, "What an access with a dmask of 0 does is not documented.",
            lambda f: f.case.has("dmask 0")),
    Refusal("sparse-dmask", True,
            "With a gap in the dmask, a channel that is left out need not get the default.",
            lambda f: f.of(r"image\.store.*") and not f.has_shape("dmask (1|3|7|15)")
            and f.has_shape(".* before (zero|first)")),
    Refusal("unloadable-width", False, "llc aborts on a buffer load of that type.",
            lambda f: f.of(r".*buffer\.load") and is_unloadable(f)),
    Refusal("load-offset", True,
            "A load of a dword or more must move by whole dwords, and a swizzled one not at all.",
            lambda f: f.of(r".*buffer\.load") and (
                starts_inside_dword(f) or f.case.has(
                    "policy 64" if f.case.has("gfx1200") else "policy 8"))),
]
