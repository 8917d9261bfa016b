"""Cases for the math intrinsics, exports, messages, pointers and matrices."""

from itertools import product

from case import FLOAT_CONSTANTS, UNDEFINED, Case, plain, vector

MODES = ["gfx1030", "gfx1030 flush-f32", "gfx1030 flush-all", "gfx1030 dynamic", "gfx1030 strictfp"]
FLAGS = ["", "", "nsz", "nnan", "nnan ninf", "nnan ninf nsz"]
FLOATS = FLOAT_CONSTANTS + UNDEFINED + ["x", "fneg", "fabs"]
SOME_FLOATS = ["zero", "-zero", "one", "-three", "inexact", "denormal", "inf", "-inf", "qnan",
               "snan"] + UNDEFINED
INTEGERS = ["x", 0, 1, 7, 31, 32, 33, -1] + UNDEFINED


def unary():
    for name, type_, mode, shape in product(
            ["rcp", "rsq", "sqrt", "tanh", "log", "exp2", "frexp.mant", "frexp.exp", "fract"],
            ["half", "bfloat", "float", "double"], ["gfx1030", "gfx1030 flush-all"], FLOATS):
        if type_ == "bfloat" and name.startswith("fr"):
            continue
        yield plain(name, mode.replace("1030", "1250") if type_ == "bfloat" else mode,
                    "i32" if name == "frexp.exp" else type_, [(type_, shape)])
        if type_ == "float" and mode == "gfx1030":
            yield plain(name, "gfx1030 strictfp", "i32" if name == "frexp.exp" else type_,
                        [(type_, shape)])


def reciprocal_roots():
    for root, type_, mode, flags, ulps, shared in product(
            ["llvm.sqrt", "llvm.amdgcn.sqrt"], ["half", "float", "double"], MODES[:2],
            [("", "contract"), ("contract", ""), ("contract", "contract"),
             ("contract afn", "contract"), ("fast", "fast")], [None, 0.5, 1.0], [False, True]):
        case = Case("rcp", mode, [f"root of {type_}", f"{ulps} ulp"])
        value = case.emit(f"call {flags[0]} {type_} @{root}({case.operand(type_)})"
                          + (f", !fpmath !{{float {ulps}}}" if ulps else ""))
        if shared:
            case.keep(type_, value)
        yield case.keep(type_, case.call(type_, [f"{type_} {value}"], flags[1]))


def classes():
    for type_, shape, mask in product(["half", "float", "double"], SOME_FLOATS + ["x", "fneg"],
                                      ["x", 0, 3, 96, 1023, 1024, -1] + UNDEFINED):
        yield plain("class", "gfx1030", "i1", [(type_, shape), ("i32", mask)])
    yield plain("class", "gfx1030 strictfp", "i1", [("float", "x"), ("i32", 3)])


def conversions(random):
    sides = SOME_FLOATS + ["largest", "x", "fpext half", "fpext bfloat", "fpext half element",
                           "fpext half shared"]
    for left, right in product(sides, sides):
        yield plain("cvt.pkrtz", random.choice(MODES), "<2 x half>",
                    [("float", left), ("float", right)])
    for name in ["pknorm.i16", "pknorm.u16", "pk.i16", "pk.u16"]:
        type_, one = ("float", "one") if "norm" in name else ("i32", 1)
        for left, right in product(["x", one] + UNDEFINED, repeat=2):
            yield plain("cvt." + name, "gfx1030", "<2 x i16>", [(type_, left), (type_, right)])
    for shape in INTEGERS + list(range(16)):
        yield plain("cvt.off.f32.i4", "gfx1030", "float", [("i32", shape)])


def bit_fields(random):
    for name, offset, width in product(["ubfe", "sbfe"], INTEGERS + [64], INTEGERS + [64]):
        for source in ["x", random.choice(INTEGERS)]:
            type_ = random.choice(["i32", "i32", "i64"])
            yield plain(name, "gfx1030", type_, [(type_, source), ("i32", offset), ("i32", width)])
    case = Case("ubfe", "gfx1030", ["beside a shift"])
    field = case.call("i32", [case.operand("i32"), "i32 1", "i32 3"])
    yield case.keep("i32", case.emit(f"add i32 {field}, {case.value('i32', 'shl6')}"))
    sources = ["x", 0x11228344] + UNDEFINED
    for left, right, selector in product(sources, sources,
                                         ["x", 0x07040300, 0x0B0A0908, 0x0C0D0C7F] + UNDEFINED):
        yield plain("perm", "gfx1030", "i32", [("i32", left), ("i32", right), ("i32", selector)])


def medians(random):
    settings = MODES + ["gfx803", "gfx900 amdgpu_ps", "gfx1100 amdgpu_cs", "gfx1030 ieee-off",
                        "gfx1030 amdgpu_ps ieee-on", "gfx1030 amdgpu_kernel", "gfx1030 amdgpu_gfx",
                        "gfx1200", "gfx1200 amdgpu_ps"]
    for _ in range(1500):
        type_ = random.choice(["half", "float", "float"])
        setting = random.choice(settings).replace("803", "803" if type_ == "float" else "900")
        shapes = SOME_FLOATS + ["x", "x", "x", "finite", "quiet", "fadd", "canonical"] * 2
        if type_ == "float" and random.random() < 0.4:
            shapes = ["fpext half"] * 6 + ["fpext half shared", "fpext bfloat", "one", "inexact"]
        yield plain("fmed3", setting, type_, [(type_, random.choice(shapes)) for _ in range(3)],
                    random.choice(["", "", "nnan"]))


def legacy_products(random):
    shapes = SOME_FLOATS + ["x", "x", "finite", "nonzero", "finite-sum", "fabs", "uitofp i16",
                            "sitofp i32"]
    for _ in range(1000):
        name, count = random.choice([("fmul.legacy", 2), ("fma.legacy", 3)])
        yield plain(name, random.choice(MODES), "float",
                    [("float", random.choice(shapes)) for _ in range(count)], random.choice(FLAGS))


def tables(random):
    for shape, segment in product(FLOATS + ["copysign"], ["x", 0, 2, 20, 22, 33, -1] + UNDEFINED):
        yield plain("trig.preop", random.choice(MODES), "double",
                    [("double", shape), ("i32", segment)])
    for name, _ in product(["cubeid", "cubema", "cubesc", "cubetc"], range(60)):
        yield plain(name, random.choice(MODES), "float",
                    [("float", random.choice(SOME_FLOATS + ["x"])) for _ in range(3)])


def outputs(random):
    for (name, type_, count, last), enabled in product(
            [("exp", "float", 4, ("i1", "true")), ("exp", "i32", 4, ("i1", "true")),
             ("exp.row", "float", 4, ("i32", "x")), ("exp.compr", "<2 x half>", 2, ("i1", "true"))],
            range(16)):
        sources = [(type_, random.choice(["x", "x", "zeroinitializer"] + UNDEFINED))
                   for _ in range(count)]
        yield plain(name, "gfx1100 amdgpu_ps" if "row" in name else "gfx1030 amdgpu_ps", "void",
                    [("i32", 0), ("i32", enabled), *sources, ("i1", "true"), last])
    for shape in ["x", "true", "false"] + UNDEFINED:
        yield plain("kill", "gfx1030 amdgpu_ps", "void", [("i1", shape)])
    for name, processor, message in product(
            ["s.sendmsg", "s.sendmsghalt"], ["gfx600", "gfx900", "gfx1030", "gfx1100", "gfx1200"],
            [*range(17), 34, 47, 132, 260]):
        yield plain(name, processor, "void",
                    [("i32", message), ("i32", random.choice(["x", 0, "undef"]))])


def pointers():
    for setting, claim in product(["", "amdgpu_kernel", "no-implicit-args", "implicit-bytes"],
                                  ["", "dereferenceable(8)", "dereferenceable_or_null(512)"]):
        yield plain("implicitarg.ptr", "gfx1030 " + setting, "ptr addrspace(4)", [], claim)
    for shape in ["x", "zeroinitializer"] + UNDEFINED:
        yield plain("is.shared", "gfx1030", "i1", [("ptr", shape)])
        yield plain("is.private", "gfx1030", "i1", [("ptr", shape)])
        yield plain("prng.b32", "gfx950", "i32", [("i32", shape)])
        yield plain("make.buffer.rsrc", "gfx1030", "ptr addrspace(8)",
                    [("ptr", shape), ("i16", 0), ("i64", "x"), ("i32", "x")])


def matrices():
    for formats, is_wide in product(product(range(5), repeat=2), [False, True]):
        def sides(scale):
            return [(vector(scale * (8 if is_wide else [8, 8, 6, 6, 4][f]), "i32"), "x")
                    for f in formats]
        a, b = [("i32", f) for f in formats]
        for size, result in [("16x16x128", "<4 x float>"), ("32x32x64", "<16 x float>")]:
            yield plain(f"mfma.scale.f32.{size}.f8f6f4", "gfx950", result,
                        [*sides(1), (result, "x"), a, b, *[("i32", 0), ("i32", "x")] * 2])
        for name, scale in [("wmma", None), ("wmma.scale", "i32"), ("wmma.scale16", "i64")]:
            rest = [("i32", 0), ("i32", 0), (scale, "x")] * 2 + [("i1", 0)] * 2 if scale else []
            yield plain(f"{name}.f32.16x16x128.f8f6f4", "gfx1250", "<8 x float>",
                        [a, sides(2)[0], b, sides(2)[1], ("i16", 0), ("<8 x float>", "x"), *rest])


def cases(random):
    for group in (unary(), reciprocal_roots(), classes(), conversions(random), bit_fields(random),
                  medians(random), legacy_products(random), tables(random), outputs(random),
                  pointers(), matrices()):
        yield from group
