"""A case is one small function around a call. A shape is a way to make one of its operands."""

import struct
from dataclasses import dataclass, field

ATTRIBUTES = {
    "flush-f32": '"denormal-fp-math-f32"="preserve-sign,preserve-sign"',
    "flush-all": '"denormal-fp-math"="preserve-sign,preserve-sign"',
    "dynamic": '"denormal-fp-math"="dynamic,dynamic"',
    "ieee-on": '"amdgpu-ieee"="true"',
    "ieee-off": '"amdgpu-ieee"="false"',
    "wave32": '"target-features"="+wavefrontsize32"',
    "wave64": '"target-features"="+wavefrontsize64"',
    "no-implicit-args": '"amdgpu-no-implicitarg-ptr"',
    "implicit-bytes": '"amdgpu-implicitarg-num-bytes"="48"',
    "strictfp": "strictfp",
}

# Exponent and fraction bits.
FORMATS = {"half": (5, 10), "bfloat": (8, 7), "float": (8, 23), "double": (11, 52)}
FLOAT_EDGES = ["zero", "one", "four", "three", "inexact", "denormal", "least", "huge", "largest",
               "inf", "qnan", "snan"]
FLOAT_CONSTANTS = FLOAT_EDGES + ["-" + name for name in FLOAT_EDGES]
UNDEFINED = ["undef", "poison"]

# Shapes that take one instruction. {t} is the type, {x} and {y} are arguments of that type.
COMPUTED = {
    "fneg": "fneg {t} {x}",
    "fabs": "call {t} @llvm.fabs({t} {x})",
    "copysign": "call {t} @llvm.copysign({t} {x}, {t} {y})",
    "fadd": "fadd {t} {x}, {y}",
    "finite-sum": "fadd nnan ninf {t} {x}, {y}",
    "canonical": "call {t} @llvm.canonicalize({t} {x})",
    "and31": "and {t} {x}, 31",
    "and63": "and {t} {x}, 63",
    "and15": "and {t} {x}, 15",
    "or32": "or {t} {x}, 32",
    "or64": "or {t} {x}, 64",
    "xor64": "xor {t} {x}, 64",
    "add64": "add {t} {x}, 64",
    "shl2": "shl {t} {x}, 2",
    "shl6": "shl {t} {x}, 6",
    "readfirstlane": "call {t} @llvm.amdgcn.readfirstlane({t} {x})",
    "readlane": "call {t} @llvm.amdgcn.readlane({t} {x}, i32 3)",
    "workgroup-id": "call i32 @llvm.amdgcn.workgroup.id.x()",
    "workitem-id": "call i32 @llvm.amdgcn.workitem.id.x()",
    "mbcnt": "call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)",
}
PARAMETERS = {"x": "", "inreg": "inreg", "finite": "nofpclass(nan inf)", "quiet": "nofpclass(snan)",
              "nonzero": "nofpclass(nan inf zero sub)"}


def float_constant(type_, name):
    exponent_bits, fraction_bits = FORMATS[type_]
    unit = 1 << fraction_bits
    one = ((1 << exponent_bits - 1) - 1) * unit
    infinity = ((1 << exponent_bits) - 1) * unit
    bits = {"zero": 0, "one": one, "four": one + 2 * unit, "three": one + unit + unit // 2,
            "inexact": one + 1, "denormal": unit // 2, "least": 1, "huge": infinity - unit,
            "largest": infinity - 1, "inf": infinity, "qnan": infinity + unit // 2,
            "snan": infinity + unit // 4}[name.lstrip("-")]
    sign = name.startswith("-")
    if type_ in ("half", "bfloat"):
        return f"0x{'H' if type_ == 'half' else 'R'}{sign << 15 | bits:04X}"
    if type_ == "float" and bits >= infinity:
        bits = 0x7FF << 52 | bits % unit << 29
    elif type_ == "float":
        bits, = struct.unpack("Q", struct.pack("d", *struct.unpack("f", struct.pack("I", bits))))
    return f"0x{sign << 63 | bits:016X}"


def vector(count, element):
    return element if count == 1 else f"<{count} x {element}>"


@dataclass
class Case:
    """`setting` holds a processor, and any keys of ATTRIBUTES and a calling convention."""
    intrinsic: str
    setting: str
    shapes: list = field(default_factory=list)  # what was asked for, in order
    parameters: list = field(default_factory=list)
    lines: list = field(default_factory=list)

    def has(self, *words):
        return any(word in self.shapes or word in self.setting.split() for word in words)

    def parameter(self, type_, attributes=""):
        self.parameters.append(f"{type_} {attributes} %a{len(self.parameters)}")
        return f"%a{len(self.parameters) - 1}"

    def emit(self, instruction):
        self.lines.append(f"%v{len(self.lines)} = {instruction}")
        return f"%v{len(self.lines) - 1}"

    def value(self, type_, shape):
        """Beside the tables' shapes: "CAST TYPE", "CAST TYPE element", "CAST TYPE shared", and
        any literal."""
        shape = str(shape)
        self.shapes.append(shape)
        if shape in PARAMETERS:
            return self.parameter(type_, PARAMETERS[shape])
        if shape in FLOAT_CONSTANTS:
            return float_constant(type_, shape)
        if shape in COMPUTED:
            names = {key: self.parameter(type_) for key in "xy" if f"{{{key}}}" in COMPUTED[shape]}
            return self.emit(COMPUTED[shape].format(t=type_, **names))
        if " " not in shape:
            return shape
        cast, source, *how = shape.split()
        count = 2 if how == ["element"] else 1
        source, wide = vector(count, source), vector(count, type_)
        result = self.emit(f"{cast} {source} {self.parameter(source)} to {wide}")
        if how == ["shared"]:
            self.keep(type_, result)
        return self.emit(f"extractelement {wide} {result}, i64 1") if count == 2 else result

    def operand(self, type_, shape="x"):
        return f"{type_} {self.value(type_, shape)}"

    def call(self, type_, operands, flags=""):
        text = (f"call {flags} {type_} @llvm.amdgcn.{self.intrinsic}({', '.join(operands)})"
                + (" strictfp" if self.has("strictfp") else ""))
        return self.lines.append(text) if type_ == "void" else self.emit(text)

    def keep(self, type_, value):
        if type_ != "void":
            self.lines.append(f"store volatile {type_} {value}, ptr addrspace(1) %out")
        return self

    def text(self, name):
        processor, *words = self.setting.split()
        convention = [word for word in words if word.startswith("amdgpu_")]
        attributes = [ATTRIBUTES[word] for word in words if word not in convention]
        parameters = ", ".join(["ptr addrspace(1) %out"] + self.parameters)
        return (f"define {' '.join(convention)} void @{name}({parameters}) "
                f'"target-cpu"="{processor}" {" ".join(attributes)} {{\n'
                + "".join(f"  {line}\n" for line in self.lines) + "  ret void\n}\n")


def plain(intrinsic, setting, type_, operands, flags=""):
    """One call on (type, shape) operands, whose whole result is used."""
    case = Case(intrinsic, setting, flags.split())
    return case.keep(type_, case.call(type_, [case.operand(*pair) for pair in operands], flags))
