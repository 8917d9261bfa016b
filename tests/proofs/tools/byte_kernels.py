"""Prints kernels that compute on bytes, for proofs and for comparing machine code.

Without --chains there is one for each operation and each pair of operands in OPERANDS. With it,
each is a random expression. Byte by byte they are as a front end writes them, so give them to opt.
"""

import argparse
import random
from collections.abc import Sequence
from dataclasses import dataclass

TRIPLE = 'target triple = "amdgcn-amd-amdhsa"'
INTRINSICS = ["uadd.sat", "usub.sat", "sadd.sat", "ssub.sat", "umin", "umax", "smin", "smax"]
COMPARISONS = ["eq", "ne", "ult", "uge", "ugt", "slt", "sle"]
WIDENED = ["umean", "smean", "umean.up", "smean.up", "udistance", "sdistance"]
SHIFTS = ["shl", "lshr", "ashr"]
OPERATIONS = ["add", "sub", "abs", "select", *INTRINSICS, *COMPARISONS, *WIDENED, *SHIFTS]
IN_CHAINS = [*OPERATIONS, "add", "sub", "and", "or", "xor", "shuffle", "shuffle", "shuffle"]


@dataclass(frozen=True)
class Input:
    """(name & kept) | set, which is a constant if nothing is kept."""

    name: str
    kept: int = 0xFFFFFFFF
    set: int = 0


@dataclass(frozen=True)
class Operation:
    name: str
    a: "Expression"
    b: "Expression"


Expression = Input | Operation

X, Y = Input("x"), Input("y")
OPERANDS: dict[str, tuple[Expression, Expression]] = {
    "any": (X, Y),
    "small": (Input("x", 0x7F7F7F7F), Input("y", 0x7F3F0F7F)),
    "one_small": (X, Input("y", 0x0F0F0F0F)),
    "large": (Input("x", 0x7F7F7F7F, 0x80808080), Input("y", 0x3F3F3F3F, 0xC0808080)),
    "constant": (X, Input("", 0, 0x80FD0103)),
    "constant_first": (Input("", 0, 0x20202020), Input("y", 0x3F3F3F3F)),
    "bias": (Input("x", 0x0F0F0F0F), Input("", 0, 0x08080808)),
    "mask": (X, Operation("ne", Input("y", 0x80402010), Input("", 0))),
}


class Kernel:
    """Writes one expression on vectors of bytes, or on each byte as an i32."""

    def __init__(self, on_vectors: bool) -> None:
        self.lines: list[str] = []
        self.on_vectors = on_vectors
        self.type = "<4 x i8>" if on_vectors else "i8"
        self.values: dict[tuple[Expression, int], str] = {}

    def emit(self, text: str) -> str:
        self.lines.append(f"  %v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def splat(self, value: int, element: str) -> str:
        return f"splat ({element} {value})" if self.on_vectors else str(value)

    def input(self, word: Input, index: int) -> str:
        value = f"%{word.name}" if word.kept else "0"
        if word.kept not in (0, 0xFFFFFFFF):
            value = self.emit(f"and i32 {value}, {word.kept}")
        if not word.kept:
            numbers = [str(word.set >> 8 * i & 255) for i in range(4)]
            return f"<i8 {', i8 '.join(numbers)}>" if self.on_vectors else numbers[index]
        if word.set:
            value = self.emit(f"or i32 {value}, {word.set}")
        if self.on_vectors:
            return self.emit(f"bitcast i32 {value} to <4 x i8>")
        return self.emit(f"trunc i32 {self.emit(f'lshr i32 {value}, {8 * index}')} to i8")

    def widened(self, name: str, a: str, b: str) -> str:
        element = "i16" if self.on_vectors else "i32"
        wide, one = self.type.replace("i8", element), self.splat(1, element)
        a, b = (self.emit(f"{'sext' if name[0] == 's' else 'zext'} {self.type} {value} to {wide}")
                for value in (a, b))
        result = self.emit(f"{'add' if 'mean' in name or 'add' in name else 'sub'} {wide} {a}, {b}")
        if name.endswith(".up"):
            result = self.emit(f"add {wide} {result}, {one}")
        if "mean" in name:
            result = self.emit(f"ashr {wide} {result}, {one}")
        elif "distance" in name:
            result = self.emit(f"call {wide} @llvm.abs({wide} {result}, i1 true)")
        else:
            for bound, limit in zip(("smax", "smin"), (-128, 127) if name[0] == "s" else (0, 255)):
                result = self.emit(f"call {wide} @llvm.{bound}({wide} {result}, {wide} {limit})")
        return self.emit(f"trunc {wide} {result} to {self.type}")

    def operation(self, node: Operation, index: int) -> str:
        name, type, test = node.name, self.type, self.type.replace("i8", "i1")
        a = self.value(node.a, index)
        if name == "abs":
            return self.emit(f"call {type} @llvm.abs({type} {a}, i1 false)")
        if name in SHIFTS:
            amount = random.Random(repr(node)).randrange(1, 8)
            return self.emit(f"{name} {type} {a}, {self.splat(amount, 'i8')}")
        if name == "shuffle":
            picks = random.Random(repr(node)).choices(range(8), k=4)
            if not self.on_vectors:
                return self.value(node.b if picks[index] > 3 else node.a, picks[index] % 4)
            return self.emit(f"shufflevector {type} {a}, {type} {self.value(node.b, 0)}, "
                             f"<4 x i32> <{', '.join(f'i32 {pick}' for pick in picks)}>")
        b = self.value(node.b, index)
        if name in WIDENED or (name.endswith(".sat") and not self.on_vectors):
            return self.widened(name, a, b)
        if name in INTRINSICS:
            return self.emit(f"call {type} @llvm.{name}({type} {a}, {type} {b})")
        if name in COMPARISONS:
            return self.emit(f"sext {test} {self.emit(f'icmp {name} {type} {a}, {b}')} to {type}")
        if name == "select":
            condition = self.emit(f"icmp sgt {type} {a}, {b}")
            other = self.value(Input("z"), index)
            return self.emit(f"select {test} {condition}, {type} {other}, {type} {b}")
        return self.emit(f"{name} {type} {a}, {b}")

    def value(self, node: Expression, index: int) -> str:
        if (node, index) not in self.values:
            self.values[node, index] = (self.input(node, index) if isinstance(node, Input)
                                        else self.operation(node, index))
        return self.values[node, index]

    def word(self, node: Expression) -> str:
        if self.on_vectors:
            return self.emit(f"bitcast <4 x i8> {self.value(node, 0)} to i32")
        word = "0"
        for i in range(4):
            byte = self.emit(f"zext i8 {self.value(node, i)} to i32")
            word = self.emit(f"or i32 {word}, {self.emit(f'shl i32 {byte}, {8 * i}')}")
        return word


def kernel(name: str, node: Expression, on_vectors: bool, is_uniform: bool) -> str:
    body = Kernel(on_vectors)
    result = body.word(node)
    inputs = "i32 %x, i32 %y, i32 %z" if is_uniform else "ptr addrspace(1) noalias %in"
    loads = [] if is_uniform else [
        f"  %{word}.at = getelementptr [1024 x i32], ptr addrspace(1) %in, i32 {i}, i32 %id\n"
        f"  %{word} = load i32, ptr addrspace(1) %{word}.at" for i, word in enumerate("xyz")]
    return "\n".join([
        f"define amdgpu_kernel void @{name}(ptr addrspace(1) noalias %out, {inputs}) {{",
        "  %id = call i32 @llvm.amdgcn.workitem.id.x()", *loads, *body.lines,
        "  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id",
        f"  store i32 {result}, ptr addrspace(1) %at", "  ret void", "}"])


def random_expression(chance: random.Random, depth: int, made: list[Expression]) -> Expression:
    if made and chance.random() < 0.15:
        return chance.choice(made)
    if depth > 0:
        made.append(Operation(chance.choice(IN_CHAINS),
                              *(random_expression(chance, chance.randrange(depth), made)
                                for _ in range(2))))
        return made[-1]
    edges = [0, 1, 3, 8, 15, 63, 127, 128, 129, 240, 255, chance.randrange(256)]
    pattern = (chance.choice(edges) * 0x01010101 if chance.random() < 0.7
               else int.from_bytes(bytes(chance.choices(edges, k=4)), "little"))
    word = chance.choice("xyz")
    return chance.choice([Input(word), Input(word), Input(word, pattern), Input("", 0, pattern)])


def expressions(chains: int, seed: int, kinds: Sequence[str]) -> dict[str, Expression]:
    if chains:
        return {f"chain_{n}": random_expression(random.Random(n), 1 + n % 3, [])
                for n in range(seed, seed + chains)}
    return {f"{name.replace('.', '_')}_{kind}": Operation(name, *OPERANDS[kind])
            for name in OPERATIONS for kind in kinds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--byte-by-byte", action="store_true")
    parser.add_argument("--uniform", action="store_true", help="compute on the scalar unit")
    parser.add_argument("--operands", default=",".join(OPERANDS), metavar="KIND,...")
    parser.add_argument("--chains", type=int, default=0, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print(TRIPLE)
    for name, node in expressions(options.chains, options.seed,
                                  options.operands.split(",")).items():
        print(kernel(name, node, not options.byte_by_byte, options.uniform))


if __name__ == "__main__":
    main()
