#!/usr/bin/env python3
"""Write src/rules/math/two_over_pi.def, the leading bits of 2/pi, with integer arithmetic.

With --check, fail instead if the committed file is out of date.
"""

from generated import banner, publish

WORDS = 37
GUARD_BITS = 64  # far more than the series' truncation errors add up to
WORDS_PER_LINE = 8


def arctan_of_reciprocal(x: int, one: int) -> int:
    """arctan(1 / x) in units of 1 / one, by its Taylor series."""
    total, power, term = 0, one // x, 0
    while power:
        total += (-1) ** term * (power // (2 * term + 1))
        power //= x * x
        term += 1
    return total


def main() -> None:
    one = 1 << (32 * WORDS + GUARD_BITS)
    pi = 16 * arctan_of_reciprocal(5, one) - 4 * arctan_of_reciprocal(239, one)  # Machin
    fraction = (2 * one * one // pi) >> GUARD_BITS
    words = [f"0x{fraction >> 32 * i & 0xFFFFFFFF:08X}," for i in reversed(range(WORDS))]
    lines = [" ".join(words[i:i + WORDS_PER_LINE]) + "\n" for i in range(0, WORDS, WORDS_PER_LINE)]
    publish("src/rules/math/two_over_pi.def",
            banner(__file__, "The fraction of 2/pi, most significant word first") + "".join(lines))


if __name__ == "__main__":
    main()
