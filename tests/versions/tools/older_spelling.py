"""Copies LLVM 23's IR from stdin to stdout as LLVM 22 prints it, so one CHECK line serves both.

Float literals are spelled the older way, with the same bits, and comments on operands go.
"""

import math
import re
import sys

# Bits of the exponent and of the fraction.
FORMATS = {"half": (5, 10), "bfloat": (8, 7), "float": (8, 23), "double": (11, 52),
           "fp128": (15, 112)}
OPERAND_COMMENT = re.compile(r"/\* [^*]* \*/ ")
TOKEN = re.compile(r'"[^"]*"|;.*|(?<![\w.%@])(?:(?P<type>half|bfloat|float|double|fp128)\b|'
                   r"(?P<literal>f0x\w+|[+-](?:inf|qnan|s?nan\(\w+\))|-?\d\.\d+e[+-]\d+))")


def nearest_bits(size, exponent_bits, fraction_bits):
    """LLVM prints a decimal only if it is short, so a double in between does no harm."""
    if not size:
        return 0
    bias = 2 ** (exponent_bits - 1) - 1
    exponent = max(math.frexp(size)[1] - 1, 1 - bias)
    steps = round(math.ldexp(size, fraction_bits - exponent))
    return (exponent + bias - 1 << fraction_bits) + steps


def bits_of(literal, exponent_bits, fraction_bits):
    if literal.startswith("f0x"):
        return int(literal[3:], 16)
    sign, rest = (literal[0] == "-") << exponent_bits + fraction_bits, literal.lstrip("+-")
    if rest[0].isdigit():
        return sign | nearest_bits(float(rest), exponent_bits, fraction_bits)
    name, _, payload = rest.rstrip(")").partition("(")
    quiet = (name in ("qnan", "nan")) << fraction_bits - 1
    return sign | 2**exponent_bits - 1 << fraction_bits | quiet | int(payload or "0", 16)


def older_spelling(literal, kind):
    exponent_bits, fraction_bits = FORMATS[kind]
    bits = bits_of(literal, exponent_bits, fraction_bits)
    if kind == "fp128":
        return f"0xL{bits % 2**64:016X}{bits >> 64:016X}"
    if kind in ("half", "bfloat"):
        return f"0x{'H' if kind == 'half' else 'R'}{bits:04X}"
    # A float is printed as the double of its value, in decimal if six digits give that back.
    sign, size = divmod(bits, 2 ** (exponent_bits + fraction_bits))
    exponent, fraction = divmod(size, 2**fraction_bits)
    if exponent == 2**exponent_bits - 1:
        return f"0x{sign << 63 | 2047 << 52 | fraction << 52 - fraction_bits:X}"
    value = math.ldexp(fraction + (exponent > 0) * 2**fraction_bits,
                       max(exponent, 1) - 2 ** (exponent_bits - 1) + 1 - fraction_bits)
    if float(f"{value:.5e}") == value:
        return "-" * sign + f"{value:.5e}".replace("e", "0e")
    return f"0x{sign << 63 | nearest_bits(value, *FORMATS['double']):X}"


def convert(line):
    kind = None  # a literal has the last type that its line names before it

    def replace(token):
        nonlocal kind
        kind = token["type"] or kind
        return older_spelling(token["literal"], kind) if token["literal"] and kind else token[0]

    return TOKEN.sub(replace, line)


sys.stdout.writelines(convert(OPERAND_COMMENT.sub("", line)) for line in sys.stdin)
