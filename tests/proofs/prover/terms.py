"""Bit-vector terms in SMT-LIB. A truth value is a term of one bit."""

from dataclasses import dataclass
from functools import reduce
from typing import Iterable


@dataclass(frozen=True, eq=False)
class Term:
    bits: int
    head: str  # an operator, a variable's name or a literal
    operands: tuple["Term", ...] = ()
    constant: int | None = None

    def __and__(self, other: "Term | int") -> "Term":
        return apply("bvand", self, other)

    def __or__(self, other: "Term | int") -> "Term":
        return apply("bvor", self, other)

    def __xor__(self, other: "Term | int") -> "Term":
        return apply("bvxor", self, other)

    def __add__(self, other: "Term | int") -> "Term":
        return apply("bvadd", self, other)

    def __sub__(self, other: "Term | int") -> "Term":
        return apply("bvsub", self, other)

    def __mul__(self, other: "Term | int") -> "Term":
        return apply("bvmul", self, other)

    def __invert__(self) -> "Term":
        return self ^ -1


# Equal terms are one object, so the two sides of a proof share what they have in common.
_terms: dict[tuple[int, str, tuple[Term, ...]], Term] = {}


def _term(bits: int, head: str, *operands: Term, constant: int | None = None) -> Term:
    return _terms.setdefault((bits, head, operands), Term(bits, head, operands, constant))


def number(value: int, bits: int) -> Term:
    value %= 1 << bits
    return _term(bits, f"(_ bv{value} {bits})", constant=value)


FALSE, TRUE = number(0, 1), number(1, 1)
_FOLDS = {"bvand": int.__and__, "bvor": int.__or__, "bvxor": int.__xor__, "bvadd": int.__add__,
          "bvsub": int.__sub__, "bvmul": int.__mul__}


def variable(name: str, bits: int) -> Term:
    return _term(bits, f"|{name}|")


def _like(value: Term | int, model: Term) -> Term:
    return number(value, model.bits) if isinstance(value, int) else value


def apply(operator: str, a: Term, other: Term | int) -> Term:
    b = _like(other, a)
    if operator in _FOLDS and a.constant is not None and b.constant is not None:
        return number(_FOLDS[operator](a.constant, b.constant), a.bits)
    for x, y in ((a, b), (b, a)):
        if y.constant == 0 and operator in ("bvor", "bvxor", "bvadd"):
            return x
        if y.constant == 0 and operator == "bvand":
            return y
        if operator == "bvand" and y.constant == (1 << a.bits) - 1:
            return x
    return a if a is b and operator in ("bvand", "bvor") else _term(a.bits, operator, a, b)


def compare(predicate: str, a: Term, other: Term | int) -> Term:
    """With LLVM's names for the predicates."""
    b = _like(other, a)
    if predicate == "ne":
        return ~compare("eq", a, b)
    if predicate == "eq" and (a is b or None not in (a.constant, b.constant)):
        return number(a is b, 1)
    return _term(1, "bvcomp" if predicate == "eq" else f"?bv{predicate}", a, b)


def choose(condition: Term, a: Term, other: Term | int) -> Term:
    b = _like(other, a)
    if condition.constant is not None or a is b:
        return a if condition.constant else b
    return _term(a.bits, "ite", condition, a, b)


def field(a: Term, low: int, bits: int) -> Term:
    if a.constant is not None:
        return number(a.constant >> low, bits)
    return a if bits == a.bits else _term(bits, f"(_ extract {low + bits - 1} {low})", a)


def split(a: Term, bits: int) -> list[Term]:
    return [field(a, low, bits) for low in range(0, a.bits, bits)]


def join(parts: list[Term]) -> Term:
    """The first part is the lowest."""
    return reduce(lambda low, high: _term(low.bits + high.bits, "concat", high, low), parts)


def resize(a: Term, bits: int, signed: bool = False) -> Term:
    if bits <= a.bits:
        return field(a, 0, bits)
    if a.constant is not None:
        return number(a.constant - (signed and a.constant >> (a.bits - 1) << a.bits), bits)
    return _term(bits, f"(_ {'sign' if signed else 'zero'}_extend {bits - a.bits})", a)


def any_of(conditions: Iterable[Term]) -> Term:
    return reduce(Term.__or__, conditions, FALSE)


def pick(index: Term, choices: list[Term]) -> Term:
    """The last choice stands for every index from its own up."""
    result = choices[-1]
    for i in reversed(range(min(len(choices) - 1, 1 << index.bits))):
        result = choose(compare("eq", index, i), choices[i], result)
    return result


@dataclass
class Script:
    text: str
    variables: list[str]
    has_products: bool


def script(claim: Term, opaque_products: bool = False) -> Script:
    """Asserts the claim. An opaque product is any function of its factors: what holds of that holds
    of the product, and the solver need not compare two multipliers."""
    names: dict[Term, str] = {}
    lines, bindings, variables, product_bits = [], [], [], set()
    stack = [claim]
    while stack:
        term = stack[-1]
        if pending := [operand for operand in term.operands if operand not in names]:
            stack += pending
            continue
        if stack.pop() in names:
            continue
        sort, head = f"(_ BitVec {term.bits})", term.head
        if not term.operands:
            names[term] = head
            if term.constant is None:
                lines.append(f"(declare-const {head} {sort})")
                variables.append(head)
            continue
        operands = [names[operand] for operand in term.operands]
        if head == "ite":
            operands[0] = f"(= {operands[0]} #b1)"
        if head == "bvmul" and all(operand.constant is None for operand in term.operands):
            if term.bits not in product_bits:
                lines.append(f"(declare-fun product{term.bits} ({sort} {sort}) {sort})")
            product_bits.add(term.bits)
            head = f"product{term.bits}" if opaque_products else head
        body = f"({head.lstrip('?')} {' '.join(operands)})"
        names[term] = f"t{len(names)}"
        body = f"(ite {body} #b1 #b0)" if head[0] == "?" else body
        bindings.append(f"(let (({names[term]} {body}))")
    # z3 4.8 reads a chain of define-fun many times more slowly than one of let.
    lines += ["(assert", *bindings, f"(= {names[claim]} #b1))" + ")" * len(bindings)]
    return Script("\n".join(lines), variables, bool(product_bits))
