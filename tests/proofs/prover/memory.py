"""Objects of bytes: constant tables, stack slots, and what pointer arguments point to."""

from dataclasses import dataclass, field

from operations import Scalar, select
from terms import FALSE, TRUE, Term, compare, number, pick, resize, variable

_input_bytes: dict[tuple[str, Term], Scalar] = {}


def input_byte(name: str, offset: Term) -> Scalar:
    """Any value or poison. Offsets that are written differently count as different, which can only
    fail a proof that would hold."""
    label = f"{name}[{offset.constant if offset.constant is not None else len(_input_bytes)}]"
    label += "" if offset.constant is not None else "?"
    return _input_bytes.setdefault(
        (name, offset), Scalar(variable(label, 8), variable(f"{label} is poison", 1)))


@dataclass
class Object:
    name: str
    size: int | None = None  # unknown behind an argument
    alignment: int = 1
    table: list[Scalar] | None = None
    stores: list[tuple[Term, Term, Scalar]] = field(default_factory=list)  # when, where, what

    def first_content(self, offset: Term) -> Scalar:
        if self.table is not None:
            index = resize(offset, len(self.table).bit_length())
            return Scalar(pick(index, [byte.value for byte in self.table]),
                          pick(index, [byte.poison for byte in self.table]))
        return input_byte(self.name, offset) if self.size is None else Scalar(number(0, 8), TRUE)

    def byte_at(self, offset: Term) -> Scalar:
        byte = self.first_content(offset)
        for when, where, stored in self.stores:
            byte = select(Scalar(when & compare("eq", where, offset)), stored, byte)
        return byte

    def is_outside(self, offset: Term, size: int) -> Term:
        if self.size is None:
            return FALSE
        return compare("ugt", offset, self.size - size) if size <= self.size else TRUE

    def access_fault(self, offset: Term, size: int, alignment: int) -> Term:
        if self.size is None:
            return FALSE
        is_aligned = compare("eq", offset & (alignment - 1), 0)
        return self.is_outside(offset, size) | (TRUE if alignment > self.alignment else ~is_aligned)
