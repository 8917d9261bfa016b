"""Writes the text of one kernel, whose only memory is the buffer in its first argument.

The buffer starts with 256 bytes that all threads read. Then each thread has 256 bytes of its own:
8 inputs and 24 results, of 8 bytes each. A launch is one workgroup.
"""
import random
import struct
from dataclasses import dataclass, replace

RECORD_BYTES, INPUT_SLOTS, RESULT_SLOTS = 256, 8, 24
FLOAT_SUFFIXES = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64"}


@dataclass(frozen=True)
class Type:
    element: str
    width: int
    count: int = 1

    def __str__(self):
        return self.element if self.count == 1 else f"<{self.count} x {self.element}>"

    @property
    def bits(self):
        return self.width * self.count

    @property
    def is_float(self):
        return self.element in FLOAT_SUFFIXES

    @property
    def suffix(self):
        vector = f"v{self.count}" if self.count > 1 else ""
        return vector + FLOAT_SUFFIXES.get(self.element, self.element)


def integer(width, count=1):
    return Type(f"i{width}", width, count)


I1, I8, I16, I32, I64 = map(integer, (1, 8, 16, 32, 64))
HALF, BFLOAT, FLOAT, DOUBLE = (Type("half", 16), Type("bfloat", 16), Type("float", 32),
                               Type("double", 64))


@dataclass(frozen=True)
class Value:
    type: Type
    name: str
    # Never poison or unspecified, so that it may steer a branch, an address or a division.
    is_defined: bool = True

    def __str__(self):
        return f"{self.type} {self.name}"


def undefined(value):
    return replace(value, is_defined=False)


def poison(type):
    return Value(type, "poison", False)


def constant(type, number):
    if type.count > 1:
        element = constant(replace(type, count=1), number)
        return Value(type, "<" + ", ".join([str(element)] * type.count) + ">")
    if type == FLOAT:
        number, = struct.unpack("f", struct.pack("f", number))
    if type.is_float:
        return Value(type, "0x" + struct.pack(">d", number).hex())
    return Value(type, str(number % (1 << type.width)))


class Builder:
    """Operands may be Values, or numbers that take the type of the Value beside them."""

    def __init__(self, seed, target):
        self.random = random.Random(seed)
        self.target = target
        self.block = "entry"
        self.prologue, self.lines, self.inputs = [], [], {}
        self.names = self.stores = 0
        self.block_size = self.pick(None, None, target.wave, target.wave, 256, 48)

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def replayable(self, emit):
        """Makes `emit` take the same choices each time that it is called."""
        seed = self.random.getrandbits(64)

        def replay(*arguments):
            outer, self.random = self.random, random.Random(seed)
            result = emit(*arguments)
            self.random = outer
            return result
        return replay

    # Instructions

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def emit(self, type, text, *operands):
        name = self.fresh("%v")
        self.lines.append(f"  {name} = {text}")
        return Value(type, name, all(operand.is_defined for operand in operands))

    @staticmethod
    def typed(*operands):
        type = next(operand.type for operand in operands if isinstance(operand, Value))
        return [x if isinstance(x, Value) else constant(type, x) for x in operands]

    def op(self, opcode, a, b):
        a, b = self.typed(a, b)
        return self.emit(a.type, f"{opcode} {a}, {b.name}", a, b)

    def compare(self, predicate, a, b):
        a, b = self.typed(a, b)
        opcode = "fcmp" if a.type.is_float else "icmp"
        return self.emit(integer(1, a.type.count), f"{opcode} {predicate} {a}, {b.name}", a, b)

    def select(self, condition, a, b):
        a, b = self.typed(a, b)
        return self.emit(a.type, f"select {condition}, {a}, {b}", condition, a, b)

    def cast(self, opcode, value, type):
        if value.type == type:
            return value
        return self.emit(type, f"{opcode} {value} to {type}", value)

    def resize(self, value, width, extension="zext"):
        opcode = "trunc" if width < value.type.width else extension
        return self.cast(opcode, value, integer(width, value.type.count))

    def reinterpret(self, value, type):
        """The low bits of `value` as a `type`."""
        if value.type.bits != type.bits:
            value = self.resize(self.cast("bitcast", value, integer(value.type.bits)), type.bits)
        return self.cast("bitcast", value, type)

    def call(self, type, name, *operands, flags=""):
        arguments = ", ".join(map(str, operands))
        return self.emit(type, f"call {flags}{type} @llvm.{name}({arguments})", *operands)

    def intrinsic(self, name, *operands, flags=""):
        """One that is overloaded on the type of its result and its first operand."""
        operands = self.typed(*operands)
        type = operands[0].type
        return self.call(type, f"{name}.{type.suffix}", *operands, flags=flags)

    def element(self, vector, index):
        return self.emit(replace(vector.type, count=1), f"extractelement {vector}, i32 {index}",
                         vector)

    def vector(self, *elements):
        result = Value(replace(elements[0].type, count=len(elements)), "poison")
        for index, element in enumerate(elements):
            result = self.emit(result.type, f"insertelement {result}, {element}, i32 {index}",
                               result, element)
        return result

    # Control flow

    def start(self, block):
        self.lines.append(f"{block}:")
        self.block = block

    def jump(self, block):
        self.lines.append(f"  br label %{block}")

    def branch(self, condition, taken, other):
        assert condition.is_defined
        self.lines.append(f"  br {condition}, label %{taken}, label %{other}")

    def phi(self, *incoming):
        values = [value for value, _ in incoming]
        pairs = ", ".join(f"[ {value.name}, %{block} ]" for value, block in incoming)
        return self.emit(values[0].type, f"phi {values[0].type} {pairs}", *values)

    # Inputs and results

    def at_entry(self, key, emit):
        """A value that is computed once, before any branch or store."""
        if key not in self.inputs:
            outer, self.lines = self.lines, self.prologue
            self.inputs[key] = emit()
            self.lines = outer
        return self.inputs[key]

    def work_item(self, axis="x"):
        return self.at_entry(axis, lambda: self.call(I32, f"amdgcn.workitem.id.{axis}"))

    def lane(self):
        def count():
            low = self.call(I32, "amdgcn.mbcnt.lo", constant(I32, -1), constant(I32, 0))
            return self.call(I32, "amdgcn.mbcnt.hi", constant(I32, -1), low)
        return self.at_entry("lane", count)

    def address(self, base, offset):
        offset = offset if isinstance(offset, Value) else constant(I32, offset)
        return self.emit(Type("ptr addrspace(1)", 64), f"getelementptr i8, {base}, {offset}")

    def buffer(self):
        return Value(Type("ptr addrspace(1)", 64), "%buffer")

    def record(self):
        def locate():
            thread = self.work_item()
            for axis, shift in () if self.block_size else (("y", 10), ("z", 20)):
                thread = self.op("or", thread, self.op("shl", self.work_item(axis), shift))
            offset = self.op("mul", self.op("add", thread, 1), RECORD_BYTES)
            return self.address(self.buffer(), self.resize(offset, 64))
        return self.at_entry("record", locate)

    def load(self, type, base, offset):
        return self.emit(type, f"load {type}, {self.address(base, offset)}, align 8")

    def varying(self, type):
        slot = self.random.randrange(INPUT_SLOTS)
        return self.at_entry(("varying", slot, type),
                             lambda: self.load(type, self.record(), 8 * slot))

    def uniform(self, type):
        slot = self.random.randrange(INPUT_SLOTS)
        if slot < 2:
            return self.at_entry(("argument", type),
                                 lambda: self.reinterpret(Value(I64, "%argument"), type))
        return self.at_entry(("uniform", slot, type),
                             lambda: self.load(type, self.buffer(), 8 * slot))

    def literal(self, type):
        """Some fit in an instruction's operand field, and some need a word of their own."""
        if type.is_float:
            return constant(type, self.pick(0.0, 0.5, 1.0, 2.0, -1.0, 4.0, 3.0, -0.375, 100.0))
        return constant(type, self.pick(0, 1, 2, 4, 5, 15, 16, 64, -1, -7, 100, 255, 0xffff,
                                        0x12345678))

    def operand(self, type):
        return self.pick(self.varying, self.varying, self.uniform, self.literal)(type)

    def store(self, value):
        address = self.address(self.record(), 8 * (INPUT_SLOTS + self.stores % RESULT_SLOTS))
        self.stores += 1
        self.lines.append(f"  store {value}, {address}, align 8")

    def text(self, name):
        size = f" !reqd_work_group_size !{{i32 {self.block_size}, i32 1, i32 1}}"
        limits = f' "amdgpu-flat-work-group-size"="{self.block_size},{self.block_size}"'
        header = (f"define amdgpu_kernel void @{name}({self.buffer()}, i64 %argument) convergent "
                  f'nounwind "uniform-work-group-size"="true" {self.target.attributes}'
                  f"{limits + size if self.block_size else ''} {{")
        return "\n".join([header, "entry:", *self.prologue, *self.lines, "  ret void", "}\n"])
