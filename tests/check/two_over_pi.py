"""The model's table holds the bits of 2/pi, computed here with Machin's formula."""

# RUN: %python %s %root/src/check/model/hardware_math.c

import re
import sys
from pathlib import Path

PRECISION = 1400


def arctangent_of_inverse(n):
    total, power, k = 0, (1 << PRECISION) // n, 0
    while power:
        total += (-1)**k * (power // (2 * k + 1))
        power, k = power // (n * n), k + 1
    return total


table = Path(sys.argv[1]).read_text().split("two_over_pi[] = {")[1].split("}")[0]
digits = "".join(re.findall(r"0x(\w{16})", table))
pi = 16 * arctangent_of_inverse(5) - 4 * arctangent_of_inverse(239)
assert 4 * len(digits) >= 1120 + 53
assert int(digits, 16) == (2 << (PRECISION + 4 * len(digits))) // pi
