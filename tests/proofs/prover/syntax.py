"""Reads LLVM IR as LLVM prints it, down to the tokens of each instruction."""

import re
from dataclasses import dataclass, field

TOKEN = re.compile(r'[%@!c]?"[^"]*"|[%@!#]?[-+\w.$]+|\S')
CLOSERS = {"(": ")", "[": "]", "<": ">", "{": "}"}
FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}


class Unmodelled(Exception):
    """Something whose meaning the prover does not know. It never guesses."""


@dataclass(frozen=True)
class Type:
    kind: str  # integer, float, pointer, vector, array or void
    bits: int = 0  # of a scalar
    count: int = 1
    element: "Type | None" = None

    @property
    def scalar(self) -> "Type":
        return self.element.scalar if self.element else self

    @property
    def scalars(self) -> int:
        return self.count * self.element.scalars if self.element else 1

    @property
    def size(self) -> int:
        """The distance in bytes between two of them in memory."""
        if self.kind == "array" and self.element:
            return self.count * self.element.size
        if self.scalar.kind == "pointer" or self.scalar.bits % 8:
            raise Unmodelled("pointers or parts of bytes in memory")
        return 1 << (self.scalars * self.scalar.bits // 8 - 1).bit_length()


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self.rest: list[str] = TOKEN.findall(text)
        if ";" in self.rest:
            del self.rest[self.rest.index(";"):]

    def peek(self) -> str:
        return self.rest[0] if self.rest else ""

    def take(self) -> str:
        if not self.rest:
            raise Unmodelled("an early end of the line")
        return self.rest.pop(0)

    def accept(self, word: str) -> bool:
        return self.peek() == word and bool(self.take())

    def expect(self, word: str) -> None:
        if not self.accept(word):
            raise Unmodelled(f"'{self.peek()}' in place of '{word}'")

    def flags(self, *known: str) -> set[str]:
        found = set()
        while self.peek() in known:
            found.add(self.take())
        return found

    def group(self) -> list[str]:
        """The tokens between a bracket and its partner."""
        closer, inner = CLOSERS[self.take()], []
        while not self.accept(closer):
            opener = self.peek()
            inner += ([opener, *self.group(), CLOSERS[opener]] if opener in CLOSERS
                      else [self.take()])
        return inner

    def at_type(self) -> bool:
        return bool(re.fullmatch(r"i\d+|ptr|void|[<\[]", self.peek())) or self.peek() in FLOAT_BITS

    def type(self) -> Type:
        if not self.at_type():
            raise Unmodelled(f"'{self.peek()}'")
        word = self.take()
        if word in CLOSERS:
            if not self.peek().isdigit():
                raise Unmodelled("structures")
            count = int(self.take())
            self.expect("x")
            element = self.type()
            self.expect(CLOSERS[word])
            return Type("vector" if word == "<" else "array", 0, count, element)
        if word == "ptr":
            space = int(self.group()[0]) if self.accept("addrspace") else 0
            return Type("pointer", 32 if space in (2, 3, 5, 6) else 64)
        if word in FLOAT_BITS:
            return Type("float", FLOAT_BITS[word])
        return Type("void") if word == "void" else Type("integer", int(word[1:]))


@dataclass
class Function:
    header: str
    blocks: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class Module:
    functions: dict[str, Function] = field(default_factory=dict)
    globals: dict[str, str] = field(default_factory=dict)
    metadata: dict[str, str] = field(default_factory=dict)


def read_module(text: str) -> Module:
    module = Module()
    function = None
    for line in text.splitlines():
        if match := re.match(r'define .*?@("[^"]*"|[-\w.$]+)\(', line):
            function = module.functions[match[1]] = Function(line)
        elif line == "}":
            function = None
        elif function is None:
            if match := re.match(r"([@!]\S+) = (.*)", line):
                (module.globals if line[0] == "@" else module.metadata)[match[1]] = match[2]
        elif match := re.match(r'("[^"]*"|[-\w.$]+):', line):
            function.blocks["%" + match[1]] = []
        elif line.strip() and not line.lstrip().startswith((";", "#dbg")):
            if not function.blocks:
                # An entry without a name takes the number after the arguments'.
                numbered = re.findall(r"%\d+[,)]", function.header)
                function.blocks[f"%{len(numbered)}"] = []
            function.blocks[next(reversed(function.blocks))].append(line)
    return module
