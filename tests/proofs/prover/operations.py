"""What LLVM's integer instructions and intrinsics compute, and when they give poison."""

from dataclasses import dataclass
from functools import reduce

from syntax import Unmodelled
from terms import (FALSE, Term, any_of, apply, choose, compare, field, join, number, pick, resize,
                   split)


@dataclass(frozen=True)
class Scalar:
    value: Term  # of a pointer, its offset in `object`
    poison: Term = FALSE
    object: str = ""


BINARY = {"add": "bvadd", "sub": "bvsub", "mul": "bvmul", "and": "bvand", "or": "bvor",
          "xor": "bvxor", "shl": "bvshl", "lshr": "bvlshr", "ashr": "bvashr", "udiv": "bvudiv",
          "sdiv": "bvsdiv", "urem": "bvurem", "srem": "bvsrem"}
EXTREMES = {"smin": "slt", "smax": "sgt", "umin": "ult", "umax": "ugt"}


def lowest(bits: int) -> int:
    return 1 << (bits - 1)


def overflows(opcode: str, a: Term, b: Term, signed: bool) -> Term:
    result = apply(BINARY[opcode], a, b)
    if opcode == "shl":
        return compare("ne", apply("bvashr" if signed else "bvlshr", result, b), a)
    bits = 2 * a.bits if opcode == "mul" else a.bits + 1
    exact = apply(BINARY[opcode], resize(a, bits, signed), resize(b, bits, signed))
    return compare("ne", exact, resize(field(exact, 0, a.bits), bits, signed))


def binary(opcode: str, flags: set[str], x: Scalar, y: Scalar) -> Scalar:
    a, b = x.value, y.value
    result = apply(BINARY[opcode], a, b)
    poison = [x.poison, y.poison]
    poison += [overflows(opcode, a, b, flag == "nsw") for flag in sorted(flags & {"nsw", "nuw"})]
    if opcode in ("shl", "lshr", "ashr"):
        poison.append(compare("uge", b, a.bits))
    if "disjoint" in flags:
        poison.append(compare("ne", a & b, 0))
    if "exact" in flags:
        poison.append(compare("ne", apply("bvshl" if "sh" in opcode else "bvmul", result, b), a))
    return Scalar(result, any_of(poison))


def division_fault(opcode: str, x: Scalar, y: Scalar) -> Term:
    fault = y.poison | compare("eq", y.value, 0)
    if opcode[0] == "s":
        may_be_lowest = x.poison | compare("eq", x.value, lowest(x.value.bits))
        fault |= may_be_lowest & compare("eq", y.value, -1)
    return fault


def comparison(predicate: str, flags: set[str], x: Scalar, y: Scalar) -> Scalar:
    signs_differ = compare("slt", x.value ^ y.value, 0) if "samesign" in flags else FALSE
    return Scalar(compare(predicate, x.value, y.value), x.poison | y.poison | signs_differ)


def cast(opcode: str, flags: set[str], x: Scalar, bits: int) -> Scalar:
    result = resize(x.value, bits, opcode == "sext")
    broken = [compare("slt", x.value, 0) if flag == "nneg"
              else compare("ne", resize(result, x.value.bits, flag == "nsw"), x.value)
              for flag in sorted(flags)]
    return Scalar(result, any_of([x.poison, *broken]))


def select(condition: Scalar, x: Scalar, y: Scalar) -> Scalar:
    if x.object != y.object:
        raise Unmodelled("a choice between two objects")
    return Scalar(choose(condition.value, x.value, y.value),
                  condition.poison | choose(condition.value, x.poison, y.poison), x.object)


def regroup(scalars: list[Scalar], bits: int) -> list[Scalar]:
    """A bitcast. An element is poison if any of its bits comes from one that is."""
    old = scalars[0].value.bits
    if old == bits:
        return scalars
    parts = split(join([scalar.value for scalar in scalars]), bits)
    sources = [scalars[i * bits // old:((i + 1) * bits - 1) // old + 1] for i in range(len(parts))]
    return [Scalar(part, any_of(scalar.poison for scalar in source))
            for part, source in zip(parts, sources)]


def extreme(name: str, a: Term, b: Term) -> Term:
    return choose(compare(EXTREMES[name], a, b), a, b)


def saturate(exact: Term, bits: int, signed: bool) -> Term:
    """`exact` is wider than `bits`, and signed."""
    low, high = (-lowest(bits), lowest(bits) - 1) if signed else (0, (1 << bits) - 1)
    exact = extreme("smax", exact, number(low, exact.bits))
    return field(extreme("smin", exact, number(high, exact.bits)), 0, bits)


def immediate(term: Term) -> bool:
    if term.constant is None:
        raise Unmodelled("a flag that is not constant")
    return bool(term.constant)


def permute(high: Term, low: Term, selectors: Term) -> Term:
    sources = split(low, 8) + split(high, 8)
    signs = [resize(field(byte, 7, 1), 8, True) for byte in sources[1::2]]
    choices = [*sources, *signs, number(0, 8), number(255, 8)]
    return join([pick(selector, choices) for selector in split(selectors, 8)])


def bit_field(source: Term, offset: Term, width: Term, signed: bool) -> Term:
    if source.bits != 32:
        raise Unmodelled("a bit field of other than 32 bits")
    shift = "bvashr" if signed else "bvlshr"
    spare = number(32, 32) - (width & 31)
    return apply(shift, apply("bvshl", apply(shift, source, offset & 31), spare), spare)


def dot(name: str, x: list[Term]) -> Term:
    if name.startswith("su"):
        signs, x = [immediate(x[0]), immediate(x[2])], [x[1], *x[3:]]
    else:
        signs = [name[0] == "s"] * 2
    clamps, signed = immediate(x[3]), name[0] == "s"
    bits, element_bits = 36 if clamps else 32, 32 // int(name[-1])
    total = resize(x[2], bits, signed)
    for a, b in zip(split(x[0], element_bits), split(x[1], element_bits)):
        total += resize(a, bits, signs[0]) * resize(b, bits, signs[1])
    return saturate(total, 32, signed) if clamps else total


def differences(x: list[Term], bits: int, skips_zeros: bool = False) -> Term:
    total = number(0, 32)
    for a, b in zip(split(x[0], bits), split(x[1], bits)):
        distance = resize(choose(compare("ugt", a, b), a - b, b - a), 32)
        total += choose(compare("ne", b, 0), distance, 0) if skips_zeros else distance
    return total


def amdgcn(name: str, x: list[Term], bits: int) -> Term:
    match name:
        case "perm":
            return permute(x[0], x[1], x[2])
        case "ubfe" | "sbfe":
            return bit_field(x[0], x[1], x[2], name == "sbfe")
        case "mul.u24" | "mul.i24":
            a, b = (resize(field(factor, 0, 24), bits, name == "mul.i24") for factor in x)
            return a * b
        case "alignbyte":
            return field(apply("bvlshr", join([x[1], x[0]]), resize(x[2] & 3, 64) * 8), 0, 32)
        case "lerp":
            return join([field(resize(a, 9) + resize(b, 9) + resize(c & 1, 9), 1, 8)
                         for a, b, c in zip(*(split(word, 8) for word in x))])
        case "sad.u8" | "sad.u16" | "msad.u8":
            return differences(x, int(name.split(".u")[1]), name[0] == "m") + x[2]
        case "sad.hi.u8":
            return apply("bvshl", differences(x, 8), 16) + x[2]
        case "sdot2" | "sdot4" | "sdot8" | "udot2" | "udot4" | "udot8" | "sudot4" | "sudot8":
            return dot(name, x)
    raise Unmodelled(f"llvm.amdgcn.{name}")


def generic(name: str, x: list[Term]) -> Scalar:
    a, bits = x[0], x[0].bits
    match name:
        case "smin" | "smax" | "umin" | "umax":
            return Scalar(extreme(name, a, x[1]))
        case "sadd.sat" | "ssub.sat" | "uadd.sat" | "usub.sat":
            wide = [resize(operand, bits + 2, name[0] == "s") for operand in x]
            return Scalar(saturate(apply(BINARY[name[1:4]], *wide), bits, name[0] == "s"))
        case "abs":
            return Scalar(choose(compare("slt", a, 0), number(0, bits) - a, a),
                          x[1] & compare("eq", a, lowest(bits)))
        case "ctpop":
            return Scalar(reduce(Term.__add__, (resize(bit, bits) for bit in split(a, 1))))
        case "bswap" | "bitreverse":
            return Scalar(join(split(a, 8 if name == "bswap" else 1)[::-1]))
        case "fshl" | "fshr":
            amount = resize(apply("bvurem", x[2], bits), 2 * bits)
            both = apply("bvshl" if name == "fshl" else "bvlshr", join([x[1], a]), amount)
            return Scalar(field(both, bits if name == "fshl" else 0, bits))
    raise Unmodelled(f"llvm.{name}")


def intrinsic(name: str, arguments: list[list[Scalar]], bits: int) -> list[Scalar]:
    """`name` has neither "llvm." nor its types. `bits` is the width of the result's elements."""
    if name.startswith("amdgcn."):
        words = [join([scalar.value for scalar in argument]) for argument in arguments]
        poison = any_of(scalar.poison for argument in arguments for scalar in argument)
        return [Scalar(amdgcn(name.removeprefix("amdgcn."), words, bits), poison)]
    if (opcode := name.removeprefix("vector.reduce.")) != name:
        return [reduce(lambda x, y: binary(opcode, set(), x, y) if opcode in BINARY
                       else intrinsic(opcode, [[x], [y]], bits)[0], arguments[0])]
    if not arguments:
        raise Unmodelled(f"llvm.{name}")
    results = []
    for i in range(len(arguments[0])):
        operands = [argument[i % len(argument)] for argument in arguments]
        result = generic(name, [operand.value for operand in operands])
        results.append(Scalar(result.value, any_of(x.poison for x in [*operands, result])))
    return results
