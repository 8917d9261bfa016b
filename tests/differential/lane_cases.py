"""Cases for the lane and wave intrinsics."""

from itertools import product

from case import UNDEFINED, Case, plain

WAVES = ["gfx900", "gfx942", "gfx1030", "gfx1030 wave64", "gfx1100 wave32", "gfx1100 wave64",
         "gfx1200", "gfx1200 wave64", "gfx1100 amdgpu_ps", "gfx900 amdgpu_kernel", "generic"]
NEW_WAVES = [setting for setting in WAVES if setting.startswith(("gfx11", "gfx12"))]
SOURCES = ["x", "inreg", "zeroinitializer", "readfirstlane", "readlane"] + UNDEFINED
INDICES = ["x", "inreg", 0, 5, 31, 32, 63, 64, -1, "and31", "and63", "and15", "or32", "or64",
           "xor64", "add64", "shl2", "shl6", "readfirstlane", "workgroup-id"] + UNDEFINED
TYPES = ["i1", "i16", "i32", "i64", "half", "float", "double", "ptr", "<2 x i16>", "<3 x i32>"]
CASTS = [("trunc", "i64", "i32"), ("trunc", "i32", "i16"), ("trunc", "i32", "i8"),
         ("trunc", "i32", "i1"), ("zext", "i16", "i32"), ("zext", "i8", "i32"),
         ("zext", "i1", "i32"), ("sext", "i32", "i64"), ("fpext", "half", "float"),
         ("fptrunc", "double", "float"), ("sitofp", "i32", "float"), ("fptoui", "float", "i32"),
         ("bitcast", "float", "i32"), ("bitcast", "<2 x half>", "i32"),
         ("bitcast", "<4 x i8>", "i32"), ("bitcast", "i64", "<2 x float>"),
         ("ptrtoint", "ptr", "i64"), ("inttoptr", "i64", "ptr"),
         ("addrspacecast", "ptr addrspace(3)", "ptr"), ("zext", "<2 x i16>", "<2 x i32>"),
         ("zext", "<3 x i16>", "<3 x i32>")]
BINARY = ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "sdiv", "urem",
          "srem", "fadd", "fsub", "fmul", "fdiv", "frem"]
INTEGER_PREDICATES = "eq ne ugt uge ult ule sgt sge slt sle".split()
FLOAT_PREDICATES = "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une".split()


def finish_read(case, type_, value, index="inreg"):
    rest = [case.operand("i32", index)] if case.intrinsic == "readlane" else []
    return case.keep(type_, case.call(type_, [f"{type_} {value}"] + rest))


def setting_for(name, random):
    return random.choice(NEW_WAVES if name == "permlane64" else WAVES)


def reads(random):
    names = ["readfirstlane", "readlane", "permlane64"]
    for name, type_, shape in product(names, TYPES, SOURCES):
        case = Case(name, setting_for(name, random))
        yield finish_read(case, type_, case.value(type_, shape))
    for name, (cast, source, type_) in product(names, CASTS):
        case = Case(name, setting_for(name, random), [cast, source])
        yield finish_read(case, type_, case.emit(f"{cast} {case.operand(source)} to {type_}"))
    for name, shape in product(names, ["fneg", "fabs", "canonical"]):
        case = Case(name, setting_for(name, random))
        yield finish_read(case, "float", case.value("float", shape))
    for name, opcode, other, swaps in product(names, BINARY, ["x", "inreg", "readfirstlane", 5],
                                              [False, True]):
        type_ = "float" if opcode[0] == "f" else "i32"
        case = Case(name, setting_for(name, random), [opcode])
        case.shapes += ["constant divisor"] * (other == 5 and not swaps)
        sides = [case.value(type_, "x"),
                 case.value(type_, "three" if other == 5 and opcode[0] == "f" else other)]
        value = case.emit(f"{opcode} {type_} {', '.join(sides[::-1] if swaps else sides)}")
        yield finish_read(case, type_, value, random.choice(["inreg", 3]))
    for setting, index in product(WAVES, INDICES):
        yield plain("readlane", setting, "i32", [("i32", "x"), ("i32", index)])
        yield plain("writelane", setting, "i32", [("i32", "inreg"), ("i32", index), ("i32", "x")])


def partly_used_reads(random):
    for element, count, _ in product(["i8", "i16", "half", "i32", "i64"], [2, 3, 4, 8], range(6)):
        case = Case("readfirstlane", "gfx1030", [element])
        type_ = f"<{count} x {element}>"
        result = case.call(type_, [case.operand(type_)])
        picked = sorted(random.sample(range(count), random.randint(1, min(count, 3))))
        yield use_elements(case, count, element, result, picked, random)


def use_elements(case, count, element, value, picked, random):
    """Use those elements of a vector, one at a time or through a shuffle."""
    type_ = f"<{count} x {element}>"
    case.shapes.append(f"elements {picked}")
    if len(picked) > 1 and random.random() < 0.5:
        mask = ", ".join(f"i32 {index}" for index in picked)
        return case.keep(f"<{len(picked)} x {element}>", case.emit(
            f"shufflevector {type_} {value}, {type_} poison, <{len(picked)} x i32> <{mask}>"))
    for index in picked:
        case.keep(element, case.emit(f"extractelement {type_} {value}, i64 {index}"))
    return case


def shuffles(random):
    for setting, index, source in product(WAVES[:-1], ["x", "inreg", 0, 20, 260, "readfirstlane",
                                                       "mbcnt"] + UNDEFINED, ["x", "inreg", 7]):
        yield plain("ds.bpermute", setting, "i32", [("i32", index), ("i32", source)])
        yield plain("wave.shuffle", setting, "i32", [("i32", source), ("i32", index)])
    for setting, name, opcode, amount in product(WAVES[:-1], ["ds.bpermute", "wave.shuffle"],
                                                 ["xor", "and", "add"], [1, 7, 16, 32]):
        case = Case(name, setting, [opcode, str(amount)])
        lane = case.emit(f"call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, {case.operand('i32', 'mbcnt')})")
        index = case.emit(f"{opcode} i32 {lane}, {amount}")
        operands = ([f"i32 {case.emit(f'shl i32 {index}, 2')}", case.operand("i32")]
                    if name == "ds.bpermute" else [case.operand("i32"), f"i32 {index}"])
        yield case.keep("i32", case.call("i32", operands))
    for old, first, second in product(["x", 0] + UNDEFINED, ["false", "true"], ["false", "true"]):
        for rows, banks in [(15, 15), (15, 7), (3, 15)]:
            yield plain("update.dpp", "gfx1030", "i32",
                        [("i32", old), ("i32", "x"), ("i32", random.choice([0xB1, 0x111, 0x140])),
                         ("i32", rows), ("i32", banks), ("i1", second)])
        for name in ["permlane16", "permlanex16", "permlane16.var", "permlanex16.var"]:
            selectors = [("i32", "x")] if "var" in name else [("i32", "inreg")] * 2
            yield plain(name, "gfx1200", "i32",
                        [("i32", old), ("i32", "x"), *selectors, ("i1", first), ("i1", second)])
    for source in ["x", "inreg", 0] + UNDEFINED:
        yield plain("ds.swizzle", "gfx1030", "i32", [("i32", source), ("i32", 0x41F)])
        yield plain("mov.dpp8", "gfx1030", "i32", [("i32", source), ("i32", 1)])
        yield plain("mov.dpp", "gfx1030", "i32",
                    [("i32", source), ("i32", 0xB1), ("i32", 15), ("i32", 15), ("i1", "true")])


def mask_types(setting):
    is_wave32 = setting.startswith("gfx1") and "wave64" not in setting
    return ["i32", "i64"] if is_wave32 else ["i64"]


def votes():
    for setting in WAVES:
        yield plain("wavefrontsize", setting, "i32", [])
        for name, mask, addend in product(["mbcnt.lo", "mbcnt.hi"], ["x", -1, 0, 255],
                                          ["x", 0, "mbcnt", "and15"]):
            yield plain(name, setting, "i32", [("i32", mask), ("i32", addend)])
        for shape in ["x", "true", "false"] + UNDEFINED:
            yield plain("wqm.vote", setting, "i1", [("i1", shape)])
            for type_ in mask_types(setting):
                yield plain("ballot", setting, type_, [("i1", shape)])
    for name, shape in product("add sub and or xor min max umin umax".split(),
                               ["x", 0, 5] + UNDEFINED):
        yield plain("wave.reduce." + name, "gfx1030", "i32", [("i32", shape), ("i32", 0)])


def comparisons(random):
    for _ in range(500):
        setting = random.choice(WAVES)
        name, types, shapes, predicates = random.choice([
            ("icmp", ["i16", "i32", "i64"], ["x", "x", 0, 1, -1, "zext i1", "sext i1"],
             [*range(32, 42), 32, 33, 32, 33, 31, 42]),
            ("fcmp", ["half", "float", "double"], ["x", "x", "zero", "one", "qnan"], range(17))])
        type_ = random.choice(types)
        sides = [(type_, random.choice(shapes * 3 + UNDEFINED)) for _ in range(2)]
        yield plain(name, setting, random.choice(mask_types(setting)),
                    sides + [("i32", random.choice(predicates))])
    for type_, cast, (against, predicate) in product(
            ["i1", "i4", "i8", "i16", "i24", "i32", "i48", "i64", "i128", "half", "bfloat", "float",
             "double", "ptr"], ["zext", "sext"], product([0, 1, -1], [32, 33, 34])):
        setting = random.choice(WAVES)
        case = Case("icmp", setting, [f"absorbs {type_}", cast, str(against), str(predicate)])
        test = (f"icmp {random.choice(INTEGER_PREDICATES)}" if type_[0] in "ip"
                else f"fcmp {random.choice(FLOAT_PREDICATES)}")
        value = case.emit(f"{test} {case.operand(type_)}, {case.value(type_, 'x')}")
        operands = [f"i32 {case.emit(f'{cast} i1 {value} to i32')}", f"i32 {against}",
                    f"i32 {predicate}"]
        result = mask_types(setting)[0]
        yield case.keep(result, case.call(result, operands))


def cases(random):
    for group in (reads(random), partly_used_reads(random), shuffles(random), votes(),
                  comparisons(random)):
        yield from group
