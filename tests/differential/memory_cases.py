"""Cases for every image intrinsic, and for the buffer loads and stores."""

import re
from itertools import product
from pathlib import Path

from case import UNDEFINED, Case, vector
from lane_cases import use_elements

TABLE = Path(__file__).resolve().parents[2] / "src/target/intrinsics.def"
PROCESSORS = ["gfx700", "gfx803", "gfx900", "gfx1030", "gfx1100", "gfx1150", "gfx1200"]
# Coordinates and gradients.
DIMENSIONS = {"1d": (1, 2), "2d": (2, 4), "3d": (3, 6), "cube": (3, 4), "1darray": (2, 2),
              "2darray": (3, 4), "2dmsaa": (3, 0), "2darraymsaa": (4, 0)}
NARROW = {"float": ["fpext half"] * 4 + ["fpext half element", "fpext half shared", "zero", "one"],
          "i32": ["zext i16"] * 4 + ["zext i16 element", "zext i16 shared", 0, 65535]}
ODD = {"float": ["x", "inexact", "largest", "fpext bfloat", "inf", "qnan", "denormal"] + UNDEFINED,
       "i32": ["x", 65536, -1, "sext i16", "zext i8"] + UNDEFINED}
LEVELS = {"float": ["zero", "-zero", "-one", "-inf", "-qnan", "-denormal", "one", "x"],
          "i32": [0, 0, 1, "x"]}


def image_address(case, words, random):
    samples = words[0] in ("sample", "gather4", "getlod")
    type_ = "float" if samples else "i32"
    coordinates, gradients = next(DIMENSIONS[word] for word in words if word in DIMENSIONS)

    def run(count, is_narrow):
        shapes = [random.choice(NARROW[type_]) if is_narrow else "x" for _ in range(count)]
        if shapes and random.random() < 0.2:
            shapes[random.randrange(count)] = random.choice(ODD[type_])
        return [case.operand(type_, shape) for shape in shapes]

    def level(of_type):
        return [case.operand(of_type, random.choice(LEVELS[of_type] + NARROW[of_type][:6]))]

    is_narrow = random.random() < 0.6
    address = level("i32") if "o" in words else []
    address += level("float") if "b" in words else []
    address += [case.operand("float")] if "c" in words else []
    address += run(gradients if {"d", "cd"} & set(words) else 0, random.random() < 0.7)
    address += run(1 if words[0] == "getresinfo" else coordinates, is_narrow)
    address += level(type_) if {"l", "mip"} & set(words) else []
    address += run(1 if "cl" in words else 0, is_narrow)
    address.append(case.operand("<8 x i32>", "inreg"))
    return address + ([case.operand("<4 x i32>", "inreg"), "i1 false"] if samples else [])


def use_result(case, count, element, value, random):
    type_ = vector(count, element)
    how = random.choice(["whole", "elements", "elements", "halves"])
    case.shapes.append(how)
    if how == "halves" and element == "float":
        if count == 1 or random.random() < 0.5:
            narrow = vector(count, "half")
            return case.keep(narrow, case.emit(f"fptrunc {type_} {value} to {narrow}"))
        for index in range(random.randint(1, count)):
            scalar = case.emit(f"extractelement {type_} {value}, i64 {index}")
            case.keep("half", case.emit(f"fptrunc float {scalar} to half"))
        return case
    if how == "whole" or count == 1:
        return case.keep(type_, value)
    picked = sorted(random.sample(range(count), random.randint(1, min(count, 3))))
    return use_elements(case, count, element, value, picked, random)


def stored_data(case, element, random):
    """A vector that may end in elements which the hardware would supply."""
    count = random.choice([1, 2, 3, 4, 4, 4])
    type_, first = vector(count, element), case.value(element, "x")
    data = first
    if count > 1:
        data = case.emit(f"insertelement {type_} poison, {element} {first}, i64 0")
    filler = random.choice(["zero", "zero", "first", "first", "-zero", "undef", "poison"])
    real = random.randint(1, count)
    for index in range(1, count):
        shape = "x" if index < real else filler
        value = first if shape == "first" else case.value(element, shape)
        data = case.emit(f"insertelement {type_} {data}, {element} {value}, i64 {index}")
    case.shapes.append(f"{count} elements, {real} before {filler}")
    return f"{type_} {data}"


def image(name, random):
    words = name.split(".")[1:]
    processor = random.choice(PROCESSORS[3:] if {"nortn", "msaa"} & set(words) else PROCESSORS)
    case = Case(name, processor + " amdgpu_ps")
    element = random.choice(["float"] * 4 + ["half"] * (processor != "gfx700"))
    if words[0] == "atomic":
        type_ = "float" if re.search(r"\.f(min|max)|flt", name) else "i32"
        type_ = "<2 x half>" if "pk" in words else type_
        data = [case.operand(type_) for _ in range(2 if "cmpswap" in words else 1)]
        operands = data + image_address(case, words, random) + ["i32 0", "i32 0"]
        return case.keep(type_, case.call(type_, operands))
    is_selector = words[0] in ("gather4", "msaa")
    dmask = random.choice([1, 2, 8] if is_selector else [15] * 8 + list(range(16)))
    case.shapes.append(f"dmask {dmask}")
    data = [stored_data(case, element, random)] if words[0] == "store" else []
    operands = data + [f"i32 {dmask}"] + image_address(case, words, random)
    if data or "nortn" in words:
        return case.keep("void", case.call("void", operands + ["i32 0", "i32 0"]))
    count = 4 if is_selector else random.choice([1, 2, 3, 4, 4, 4])
    element = "float" if words[0].startswith("get") else element
    case.shapes.append(vector(count, element))
    if random.random() < 0.05 and words[0] in ("load", "sample", "gather4"):
        type_ = f"{{{vector(count, element)}, i32}}"
        pair = case.call(type_, operands + ["i32 1", "i32 0"])
        case.keep("i32", case.emit(f"extractvalue {type_} {pair}, 1"))
        result = case.emit(f"extractvalue {type_} {pair}, 0")
    else:
        result = case.call(vector(count, element), operands + ["i32 0", "i32 0"])
    return use_result(case, count, element, result, random)


def buffer(name, random):
    words = name.split(".")
    case = Case(name, random.choice(PROCESSORS[1:]) + " amdgpu_ps")
    is_plain = "format" not in words and "tbuffer" not in words
    elements = ["float"] * 3 + ["half"] + ["i32", "i16", "i8", "i64"] * is_plain
    element = random.choice(["float", "i32", "i32", "i16"] if words[0] == "s" else elements)
    data = [stored_data(case, element, random)] if "store" in words else []
    policy = random.choice([0] * 6 + [1, 8, 64, -1 << 31])
    case.shapes.append(f"policy {policy}")
    operands = data + [case.operand("ptr addrspace(8)" if "ptr" in words else "<4 x i32>", "inreg")]
    operands += [case.operand("i32")] * ("struct" in words)
    operands.append(case.operand("i32", random.choice(["inreg", 16])))
    operands += ["i32 0"] * (words[0] != "s") + ["i32 22"] * ("tbuffer" in words)
    operands.append(f"i32 {policy}")
    if data:
        return case.keep("void", case.call("void", operands))
    counts = {"i8": [4, 8, 16], "i64": [2]}.get(element, [2, 3, 4, 4])
    if is_plain and element in ("half", "i16"):
        counts = [2, 4, 8]
    count = random.choice([2, 4, 4, 8, 16] if words[0] == "s" else counts)
    case.shapes.append(vector(count, element))
    return use_result(case, count, element, case.call(vector(count, element), operands), random)


def cases(random):
    table = TABLE.read_text()
    for name in re.findall(r'"amdgcn\.(image\.[\w.]+)"', table):
        for _ in range(20 if ".store" in name or ".load" in name else 3):
            yield image(name, random)
    for name, _ in product(re.findall(r'"amdgcn\.([\w.]*buffer\.(?:load|store)[\w.]*)"', table),
                           range(60)):
        yield buffer(name, random)
