"""What a kernel does with a moved value. Each user takes a Builder and that value.

The back end chooses an instruction from several of the IR's, so beside the single operations
there are the patterns that it joins.
"""
from dataclasses import replace

from builder import (BFLOAT, DOUBLE, FLOAT, HALF, I1, I32, INPUT_SLOTS, Value, constant, integer,
                     undefined)


def among_others(k, value, count=2):
    """`value` and other operands of its type, in any order."""
    operands = [value] + [k.operand(value.type) for _ in range(count - 1)]
    k.random.shuffle(operands)
    return operands


def binary(k, opcode, value):
    """One operation, with `value` on either side."""
    a, b = among_others(k, value)
    if opcode in ("shl", "lshr", "ashr"):
        return k.op(opcode, a, k.op("and", b, b.type.width - 1))
    if opcode.endswith(("min", "max", ".sat")):
        return k.intrinsic(opcode, a, b)
    return k.op(opcode, a, b)


def as_number(k, condition, like):
    return k.cast(k.pick("zext", "sext"), condition, integer(like.width, like.count))


# Any type

def comparison(k, value):
    predicates = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")
    if value.type.is_float:
        predicates = ("oeq", "one", "olt", "ole", "ogt", "oge", "ord", "uno", "ult", "uge", "une")
    return k.compare(k.pick(*predicates), *among_others(k, value))


def compared(k, value):
    condition = comparison(k, value)
    if k.chance(0.3):
        return as_number(k, condition, value.type)
    return k.select(condition, k.operand(value.type), k.pick(value, k.operand(value.type)))


def selected(k, value):
    return k.select(comparison(k, k.pick(k.varying, k.uniform)(I32)), *among_others(k, value))


def voted(k, value):
    if value.type.count > 1:
        value = k.element(value, 0)
    mask = integer(k.target.wave)
    return k.call(mask, f"amdgcn.ballot.{mask}", comparison(k, value))


def reinterpreted(k, value):
    choices = {8: [integer(8)], 16: [integer(16), HALF, integer(8, 2)],
               32: [I32, FLOAT, integer(16, 2), replace(HALF, count=2)],
               64: [integer(64), DOUBLE, integer(32, 2)]}
    return k.reinterpret(value, k.pick(*choices[value.type.bits]))


def repacked(k, value):
    if value.type.count > 1:
        return k.element(value, k.random.randrange(value.type.count))
    return k.vector(*among_others(k, value)) if value.type.bits <= 32 else value


# Integers

def integer_operation(k, value):
    return binary(k, k.pick("add", "add", "sub", "sub", "sub", "mul", "and", "or", "xor", "shl",
                            "shl", "lshr", "ashr", "smin", "smax", "umin", "umax", "uadd.sat",
                            "sadd.sat", "usub.sat", "ssub.sat"), value)


# For add3, lshl_add, add_lshl, lshl_or, and_or, or3, xor3, xad, bitop3, mad, bfe, min3, med3
# and subrev.
JOINED_INTEGER_OPERATIONS = [
    "add add", "shl add", "add shl", "shl or", "and or", "and or", "or or", "xor xor", "xor add",
    "and xor or", "xor and xor", "mul add", "lshr and", "shl ashr", "smin smin", "umax umax",
    "smax smin", "umin umax", "add sub", "sub sub", "sub add", "xor sub", "mul sub"]


def joined_integer_operations(k, value):
    for opcode in k.pick(*JOINED_INTEGER_OPERATIONS).split():
        value = binary(k, opcode, value)
    return value


def hidden_subtrahend(k, value):
    negated = k.pick(lambda: k.op("mul", value, -1), lambda: k.op("xor", value, -1),
                     lambda: k.op("sub", k.literal(value.type), value))()
    return k.op("add", k.operand(value.type), negated)


def bit_field(k, value):
    width = value.type.width
    shifted = k.op(k.pick("lshr", "ashr"), value, k.random.randrange(width))
    return k.op("and", shifted, (1 << k.random.randrange(1, width)) - 1)


def bit_operation(k, value):
    name = k.pick("ctpop", "bitreverse", "ctlz", "cttz", "abs", "fshl", "fshr", "bswap")
    if name in ("ctlz", "cttz", "abs"):
        return k.intrinsic(name, value, constant(I1, 0))
    if name in ("fshl", "fshr"):
        return k.intrinsic(name, *among_others(k, value, 3))
    return k.intrinsic("ctpop" if name == "bswap" and value.type.width == 8 else name, value)


def resized(k, value):
    widths = [width for width in (8, 16, 32, 64) if width * value.type.count <= 64]
    return k.resize(value, k.pick(*widths), k.pick("zext", "sext"))


def widened_operation(k, value):
    """For 64-bit shifts, mad_u64_u32, mul_hi and their narrow kin."""
    width, extension = value.type.width, k.pick("zext", "sext")
    if value.type.bits > 32:
        return binary(k, "mul", value)
    wide = k.resize(value, 2 * width, extension)
    if k.chance(0.4):
        return binary(k, k.pick("shl", "lshr", "ashr", "add", "sub"), wide)
    product = k.op("mul", wide, k.resize(k.operand(value.type), 2 * width, extension))
    if k.chance(0.3):
        return k.resize(k.op("lshr", product, width), width)
    return binary(k, "add", product)


def with_carry(k, value):
    carry = as_number(k, comparison(k, k.varying(value.type)), value.type)
    if k.chance(0.5):
        return k.op(k.pick("add", "sub"), binary(k, k.pick("add", "sub"), value), carry)
    a, b = among_others(k, value)
    borrow = as_number(k, k.compare("ult", a, b), value.type)
    return k.op("xor", k.op("sub", a, b), borrow)


def divided(k, value):
    if value.type.bits > 32 or value.type.count > 1 or not value.is_defined:
        return binary(k, "mul", value)
    a, b = among_others(k, value)
    return k.op(k.pick("udiv", "urem", "sdiv", "srem"), a, k.op("or", k.op("and", b, 127), 1))


def to_float(k, value):
    types = [replace(type, count=value.type.count) for type in (HALF, FLOAT, FLOAT, DOUBLE)]
    return k.cast(k.pick("sitofp", "uitofp"), value, k.pick(*(t for t in types if t.bits <= 64)))


def product_of_24_bits(k, value):
    a, b = (k.op("and", x, 0xffffff) for x in among_others(k, k.reinterpret(value, I32)))
    product = k.op("mul", a, b)
    return binary(k, "add", product) if k.chance(0.4) else product


def word_operation(k, value):
    """Instructions that have no operation of the IR to themselves."""
    word = k.reinterpret(value, I32)
    name = k.pick("perm", "alignbyte", "sad.u8", "ubfe.i32", "lerp", "udot4", "ldexp")
    if name == "ldexp":
        type = k.pick(HALF, FLOAT, DOUBLE)
        return undefined(k.call(type, f"ldexp.{type.suffix}.i32", k.operand(type), word))
    if name == "udot4" and k.target.processor != "gfx1250":
        return k.call(I32, "amdgcn.udot4", *among_others(k, word, 3), constant(I1, 0))
    return k.call(I32, "amdgcn." + ("perm" if name == "udot4" else name), *among_others(k, word, 3))


def as_address(k, value):
    if not value.is_defined:
        return value
    slot = k.op("and", k.reinterpret(value, I32), INPUT_SLOTS - 1)
    offset = k.op("shl", k.resize(slot, k.pick(32, 64)), 3)
    return k.load(value.type, k.pick(k.buffer(), k.record()), offset)


# Floats. The bits of a NaN are unspecified, so no result is defined.

def pick_flags(k):
    return k.pick("", "", "contract ", "nnan nsz ", "fast ")


def float_operation(k, value):
    name, flags = k.pick("fadd", "fadd", "fsub", "fsub", "fmul", "fmul", "minnum", "maxnum",
                         "minimum", "maximum", "copysign", "fma", "fmuladd"), pick_flags(k)
    if name in ("fadd", "fsub", "fmul"):
        return k.op(f"{name} {flags}".strip(), *among_others(k, value))
    return k.intrinsic(name, *among_others(k, value, 3 if name[:2] == "fm" else 2), flags=flags)


def float_function(k, value):
    if value.type in (FLOAT, HALF) and k.chance(0.4):
        name = k.pick("rcp", "rsq", "sqrt", "fract", "log", "exp2", "frexp.mant")
        return k.intrinsic(f"amdgcn.{name}", value)
    return k.intrinsic(k.pick("floor", "ceil", "trunc", "rint", "canonicalize"), value)


def with_modifiers(k, value):
    """The back end folds these into the instruction between them."""
    if k.chance(0.5):
        value = k.intrinsic("fabs", value)
    if k.chance(0.5):
        value = k.emit(value.type, f"fneg {value}", value)
    value = float_operation(k, value)
    if k.chance(0.6):
        return k.intrinsic("minnum", k.intrinsic("maxnum", value, 0.0), 1.0)
    return k.op("fmul nsz", value, k.pick(0.5, 2.0, 4.0))


def joined_float_operations(k, value):
    """For fma, min3, minmax and med3."""
    for name in k.pick("fmul fadd", "fmul fsub", "minnum minnum", "maxnum maxnum",
                       "maxnum minnum").split():
        operands = among_others(k, value)
        value = (k.op(f"{name} contract", *operands) if name[0] == "f"
                 else k.intrinsic(name, *operands, flags="nnan "))
    return value


def float_quotient(k, value):
    return k.op("fdiv" + k.pick("", " arcp afn"), *among_others(k, value))


def converted(k, value):
    types = [replace(type, count=value.type.count) for type in (HALF, FLOAT, FLOAT, DOUBLE, BFLOAT)]
    type = k.pick(*(t for t in types if t.bits <= 64 and t.width != value.type.width))
    return k.cast("fpext" if type.width > value.type.width else "fptrunc", value, type)


def to_integer(k, value):
    widths = [width for width in (8, 16, 32, 32, 64) if width * value.type.count <= 64]
    return k.cast(k.pick("fptosi", "fptoui"), value, integer(k.pick(*widths), value.type.count))


def classified(k, value):
    test = k.call(integer(1, value.type.count), f"is.fpclass.{value.type.suffix}", value,
                  constant(I32, k.random.randrange(1, 1023)))
    return as_number(k, test, value.type)


def packed_halves(k, value):
    if value.type != FLOAT:
        return converted(k, value)
    return k.call(replace(HALF, count=2), "amdgcn.cvt.pkrtz", *among_others(k, value))


ANY_USERS = {compared: 4, selected: 2, voted: 1, reinterpreted: 1, repacked: 1}
INTEGER_USERS = {**ANY_USERS, integer_operation: 12, joined_integer_operations: 10,
                 hidden_subtrahend: 1, bit_field: 2, bit_operation: 2, resized: 2,
                 widened_operation: 4, with_carry: 2, divided: 0.5, to_float: 3, word_operation: 2,
                 product_of_24_bits: 1.5, as_address: 2}
FLOAT_USERS = {**ANY_USERS, float_operation: 10, joined_float_operations: 4, with_modifiers: 4,
               float_function: 2, float_quotient: 0.5, converted: 4, to_integer: 2, classified: 1,
               packed_halves: 1}


def use_once(k, value: Value):
    users = FLOAT_USERS if value.type.is_float else INTEGER_USERS
    user, = k.random.choices(list(users), list(users.values()))
    result = user(k, value)
    return undefined(result) if value.type.is_float or result.type.is_float else result


def use(k, value):
    """A chain of users, and sometimes other users of the same value beside it."""
    for _ in range(k.pick(0, 0, 0, 0, 1, 2)):
        k.store(use_once(k, value))
    for _ in range(k.pick(0, 1, 1, 1, 1, 1, 1, 2, 2, 3)):
        value = use_once(k, value)
    return value
