"""Runs a function without loops on symbolic inputs."""

import re
from graphlib import CycleError, TopologicalSorter

import operations
from memory import Object
from operations import Scalar, regroup, select
from syntax import Function, Module, Tokens, Type, Unmodelled
from terms import FALSE, TRUE, Term, any_of, compare, number, pick, resize, variable

Value = list[Scalar]

HARMLESS_ATTRIBUTES = ("inreg", "noalias", "nocapture", "readonly", "writeonly", "readnone",
                       "signext", "zeroext", "immarg")
HARMLESS_METADATA = ("!dbg", "!tbaa", "!noalias", "!alias.scope", "!invariant.load",
                     "!amdgpu.noclobber", "!prof")
NO_EFFECT = ("lifetime.start", "lifetime.end", "experimental.noalias.scope.decl")


def poison_of(type: Type) -> Value:
    return [Scalar(number(0, type.scalar.bits), TRUE)] * type.scalars


def within(value: Value, ranges: list[tuple[int, int]]) -> Value:
    """Poison outside all of the ranges, which may wrap."""
    return [Scalar(x.value, x.poison | ~any_of(compare("ult", x.value - low, high - low)
                                               for low, high in ranges)) for x in value]


class Execution:
    """After it is made, `result`, `objects` and `undefined` say what the function does."""

    def __init__(self, module: Module, function: Function, is_original: bool) -> None:
        self.module, self.is_original = module, is_original
        self.values: dict[str, Value] = {}
        self.objects: dict[str, Object] = {}
        self.edges: dict[tuple[str, str], Term] = {}
        self.result: Value = []
        self.undefined = FALSE  # whether the behaviour is
        self.reached = TRUE
        self.block = self.name = ""
        self.undefs = 0
        self.may_alias: set[str] = set()
        self.line = Tokens(function.header)
        try:
            self.read_header()
            self.run(function)
        except Unmodelled as error:
            raise Unmodelled(f"{error}, in: {self.line.text}") from None
        if len(self.may_alias) > 1 and any(self.objects[name].stores for name in self.may_alias):
            raise Unmodelled("stores through arguments that may alias")

    def fault_if(self, condition: Term) -> None:
        self.undefined |= self.reached & condition

    def attributes(self) -> tuple[set[str], list[tuple[int, int]]]:
        words, ranges = set(), []
        while True:
            words |= self.line.flags("noundef", *HARMLESS_ATTRIBUTES)
            if self.line.accept("range"):
                _, low, _, high = self.line.group()
                ranges.append((int(low), int(high)))
            elif self.line.accept("captures"):
                self.line.group()
            else:
                return words, ranges

    def constrain(self, value: Value, words: set[str], ranges: list[tuple[int, int]]) -> Value:
        value = within(value, ranges) if ranges else value
        if "noundef" in words:
            self.fault_if(any_of(x.poison for x in value))
        return value

    def read_header(self) -> None:
        line = self.line
        while not (line.at_type() or line.peek() in ("noundef", "range", "{")):
            line.take()
        self.result_attributes = self.attributes()
        line.type()
        line.take()
        line.expect("(")
        while not line.accept(")"):
            type, (words, ranges), name = line.type(), self.attributes(), line.take()
            if type.kind == "pointer":
                self.objects[name] = Object(name)
                self.may_alias |= set() if "noalias" in words else {name}
                self.values[name] = [Scalar(number(0, type.bits), FALSE, name)]
            else:
                labels = [f"{name}.{i}" if type.element else name for i in range(type.scalars)]
                value = [Scalar(variable(label, type.scalar.bits),
                                variable(f"{label} is poison", 1)) for label in labels]
                self.values[name] = self.constrain(value, words, ranges)
            line.accept(",")

    def run(self, function: Function) -> None:
        order: TopologicalSorter[str] = TopologicalSorter({name: [] for name in function.blocks})
        for name, lines in function.blocks.items():
            for successor in re.findall(r'label (%"[^"]*"|%[-\w.$]+)', lines[-1]):
                order.add(successor, name)
        try:
            blocks = list(order.static_order())
        except CycleError:
            raise Unmodelled("a loop") from None
        for self.block in blocks:
            is_entry = self.block == next(iter(function.blocks))
            self.reached = TRUE if is_entry else any_of(
                taken for (_, to), taken in self.edges.items() if to == self.block)
            for text in function.blocks[self.block]:
                self.line = Tokens(text)
                self.name = ""
                if self.line.peek()[0] == "%":
                    self.name = self.line.take()
                    self.line.expect("=")
                self.values[self.name] = self.with_metadata(self.instruction())

    def with_metadata(self, value: Value) -> Value:
        words, ranges = set(), []
        while self.line.rest:
            self.line.accept(",")
            kind, node = self.line.take(), self.line.take()
            if kind == "!range":
                bounds = [int(n) for n in re.findall(r"i\d+ (-?\d+)", self.module.metadata[node])]
                ranges = list(zip(bounds[::2], bounds[1::2]))
            elif kind == "!noundef":
                words.add("noundef")
            elif kind not in HARMLESS_METADATA:
                raise Unmodelled(f"'{kind}'")
        return self.constrain(value, words, ranges)

    def table(self, name: str) -> None:
        user, self.line = self.line, Tokens(self.module.globals.get(name, ""))
        if "constant" not in self.line.rest or {"external", "weak", "linkonce",
                                                "externally_initialized"} & set(self.line.rest):
            raise Unmodelled(f"{name}, whose content is not fixed")
        del self.line.rest[:self.line.rest.index("constant") + 1]
        type = self.line.type()
        content = regroup(self.value(type), 8)
        if len(content) != type.size:
            raise Unmodelled("padding")
        alignment = re.search(r", align (\d+)", self.line.text)
        self.objects[name] = Object(name, type.size, int(alignment[1]) if alignment else 1, content)
        self.line = user

    def value(self, type: Type) -> Value:
        word, bits = self.line.take(), type.scalar.bits
        if word in self.values:
            return self.values[word]
        if word[0] == "@":
            if word not in self.objects:
                self.table(word)
            return [Scalar(number(0, bits), FALSE, word)]
        if word == "poison":
            return poison_of(type)
        # The original may take any value for undef, and the other must be right for each.
        if word == "zeroinitializer" or (word == "undef" and self.is_original):
            return [Scalar(number(0, bits))] * type.scalars
        if word == "undef":
            self.undefs += 1
            return [Scalar(variable(f"undef {self.undefs}.{i}", bits)) for i in range(type.scalars)]
        if word in ("splat", "<", "["):
            self.line.accept("(")
            elements = self.operand()
            while self.line.take() == ",":
                elements = elements + self.operand()
            return elements * type.scalars if word == "splat" else elements
        if word.startswith('c"'):
            return [Scalar(number(int(text[1:], 16) if len(text) == 3 else ord(text[0]), 8))
                    for text in re.findall(r"\\\\|\\..|.", word[2:-1])]
        if type.kind == "integer" and re.fullmatch(r"-?\d+|true|false", word):
            return [Scalar(number(word == "true" if word.isalpha() else int(word), bits))]
        raise Unmodelled(f"the value '{word}'")

    def operand(self) -> Value:
        self.line.accept(",")
        type = self.line.type()
        words, ranges = self.attributes()
        return self.constrain(self.value(type), words, ranges)

    def pair(self) -> list[tuple[Scalar, Scalar]]:
        type = self.line.type()
        if type.scalar.kind != "integer":
            raise Unmodelled("arithmetic on other than integers")
        first = self.value(type)
        self.line.expect(",")
        return list(zip(first, self.value(type)))

    def instruction(self) -> Value:
        line = self.line
        line.flags("tail", "notail")
        opcode = line.take()
        flags = line.flags("nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "inbounds",
                           "nusw")
        if opcode in operations.BINARY:
            pairs = self.pair()
            if opcode[1:] in ("div", "rem"):
                self.fault_if(any_of(operations.division_fault(opcode, *xy) for xy in pairs))
            return [operations.binary(opcode, flags, *xy) for xy in pairs]
        match opcode:
            case "icmp":
                predicate = line.take()
                return [operations.comparison(predicate, flags, *xy) for xy in self.pair()]
            case "trunc" | "zext" | "sext" | "bitcast":
                source = self.operand()
                line.expect("to")
                bits = line.type().scalar.bits
                return (regroup(source, bits) if opcode == "bitcast"
                        else [operations.cast(opcode, flags, x, bits) for x in source])
            case "select":
                conditions, a, b = self.operand(), self.operand(), self.operand()
                return [select(*choice) for choice in zip(conditions * len(a), a, b)]
            case "freeze":
                # Freezes of one name agree, which is one of the choices that the original has.
                return [select(Scalar(x.poison), Scalar(variable(f"{self.name}.{i} frozen",
                                                                 x.value.bits)), Scalar(x.value))
                        for i, x in enumerate(self.operand())]
            case "extractelement":
                return [self.element(self.operand(), self.operand()[0])]
            case "insertelement":
                vector, (new,), (index,) = self.operand(), self.operand(), self.operand()
                spoiled = self.element([Scalar(FALSE)] * len(vector), index).poison
                return [select(Scalar(compare("eq", resize(index.value, 64), i), spoiled), new, old)
                        for i, old in enumerate(vector)]
            case "shufflevector":
                both = self.operand() + self.operand()
                return [self.element(both, index) for index in self.operand()]
            case "call":
                return self.call()
            case "phi":
                return self.phi()
            case "alloca" | "getelementptr" | "load" | "store":
                return self.memory_instruction(opcode, flags)
            case "br" | "ret" | "unreachable":
                self.terminator(opcode)
                return []
        raise Unmodelled(f"'{opcode}'")

    @staticmethod
    def element(vector: Value, index: Scalar) -> Scalar:
        return Scalar(pick(index.value, [x.value for x in vector]),
                      index.poison | pick(index.value, [*(x.poison for x in vector), TRUE]))

    def call(self) -> Value:
        words, ranges = self.attributes()
        type, callee = self.line.type(), self.line.take()
        if callee == "asm" and self.line.rest[:4] == ['""', ",", '"=v,0"', "("]:  # a guard
            del self.line.rest[:4]
            value = self.operand()
            self.line.rest.clear()
            return value
        if not callee.startswith("@llvm."):
            raise Unmodelled("a call of a function")
        name = re.sub(r"(\.(v\d+)?(i(?!24)|p)\d+)+$", "", callee.removeprefix("@llvm."))
        if name in NO_EFFECT:
            self.line.rest.clear()
            return []
        self.line.expect("(")
        arguments = []
        while not self.line.accept(")"):
            arguments.append(self.operand())
        if self.line.peek().startswith("#"):
            self.line.take()
        if name == "assume":
            self.fault_if(arguments[0][0].poison | ~arguments[0][0].value)
            return []
        if name.startswith("amdgcn.workitem.id."):
            result = [Scalar(resize(variable(name, 10), 32))]
        else:
            result = operations.intrinsic(name, arguments, type.scalar.bits)
        return self.constrain(result, words, ranges)

    def phi(self) -> Value:
        type, result = self.line.type(), None
        while self.line.accept("["):
            value = self.value(type)
            self.line.expect(",")
            taken = Scalar(self.edges[self.line.take(), self.block])
            self.line.expect("]")
            self.line.accept(",")
            result = [select(taken, *xy) for xy in zip(value, result or value)]
        return result or poison_of(type)

    def terminator(self, opcode: str) -> None:
        if opcode == "unreachable":
            self.fault_if(TRUE)
        elif opcode == "ret":
            if not self.line.accept("void"):
                value = self.constrain(self.operand(), *self.result_attributes)
                self.result = [select(Scalar(self.reached), *xy)
                               for xy in zip(value, self.result or value)]
        else:
            (condition,) = [Scalar(TRUE)] if self.line.peek() == "label" else self.operand()
            self.fault_if(condition.poison)
            for taken in (condition.value, ~condition.value):
                self.line.accept(",")
                if self.line.accept("label"):
                    edge = self.block, self.line.take()
                    self.edges[edge] = self.edges.get(edge, FALSE) | (self.reached & taken)

    def alignment(self) -> int:
        self.line.expect(",")
        self.line.expect("align")
        return int(self.line.take())

    def address(self, flags: set[str]) -> Scalar:
        type = self.line.type()
        (pointer,) = self.operand()
        offset, poison, is_first = pointer.value, pointer.poison, True
        while self.line.rest[1:] and self.line.rest[1][0] != "!":
            if not is_first and type.element:
                type = type.element
            (index,), is_first = self.operand(), False
            step = resize(index.value, offset.bits, True) * type.size
            offset += step
            poison |= index.poison | (compare("slt", step, 0) if "nuw" in flags else FALSE)
            if "inbounds" in flags:
                poison |= self.objects[pointer.object].is_outside(offset, 0)
        return Scalar(offset, poison, pointer.object)

    def memory_instruction(self, opcode: str, flags: set[str]) -> Value:
        if opcode == "getelementptr":
            return [self.address(flags)]
        if opcode == "alloca":
            self.objects[self.name] = Object(self.name, self.line.type().size, self.alignment())
            self.line.rest.clear()
            return [Scalar(number(0, 32), FALSE, self.name)]
        type = self.line.type()
        size = min(type.size, type.scalars * type.scalar.bits // 8)
        stored = regroup(self.value(type), 8) if opcode == "store" else []
        (pointer,) = self.operand()
        if not pointer.object:
            raise Unmodelled("a pointer to no object")
        target = self.objects[pointer.object]
        self.fault_if(pointer.poison | target.access_fault(pointer.value, size, self.alignment()))
        offsets = [pointer.value + i for i in range(size)]
        if opcode == "load":
            return regroup([target.byte_at(offset) for offset in offsets], type.scalar.bits)
        self.fault_if(number(target.table is not None, 1))
        target.stores += [(self.reached, offset, byte) for offset, byte in zip(offsets, stored)]
        return []
