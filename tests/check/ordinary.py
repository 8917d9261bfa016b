"""Ordinary instructions agree with lli: random programs with loops, calls and memory, on edge and
random inputs. lli runs one thread at a time, where the checker runs a divergent wave."""

# RUN: %python %s %t

import random
import re
import subprocess
import sys
from pathlib import Path

PROGRAMS = int(sys.argv[2]) if len(sys.argv) > 2 else 40
LANES = 32
INTEGERS = ["i1", "i8", "i13", "i16", "i32", "i64"]
FLOATS = {"half": "i16", "float": "i32", "double": "i64"}
EDGES = [0, 1, 2**63, 2**64 - 1, 0x7FF0 << 48, 0x7F800000, 0x80000000, 0x7FC00000, 0x7C00, 0x8001,
         0x3FF0 << 48, 0x3F800000, 0x4B7FFFFF, 0x477FF000]


def width(kind):
    return int(FLOATS.get(kind, kind)[1:])


def suffix(kind):
    return f"f{width(kind)}" if kind in FLOATS else kind


class Program:
    """One function of two i64, free of poison, whose result depends on every value in it."""

    def __init__(self, seed, declarations):
        self.random = random.Random(seed)
        self.name = f"f{seed}"
        self.callee = f"f{seed - 1}" if seed % 4 else None
        self.declarations = declarations
        self.lines = ["entry:", "%slots = alloca [4 x i64]",
                      "store [4 x i64] zeroinitializer, ptr %slots"]
        self.values = [("i64", "%a"), ("i64", "%b")]
        self.block = "entry"
        self.hash = "0"
        self.statements(30, 0)
        self.lines.append(f"ret i64 {self.hash}")

    def text(self):
        return f"define i64 @{self.name}(i64 %a, i64 %b) {{\n" + "\n".join(self.lines) + "\n}\n"

    def emit(self, text):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name

    def call(self, result, name, *operands):
        kinds = ", ".join(operand.rsplit(" ", 1)[0] for operand in operands)
        self.declarations.add(f"declare {result} @llvm.{name}({kinds})")
        return self.emit(f"call {result} @llvm.{name}({', '.join(operands)})")

    def resize(self, value, old, new):
        if width(old) == width(new):
            return value
        cast = "trunc" if width(new) < width(old) else self.random.choice(["zext", "sext"])
        return self.emit(f"{cast} {old} {value} to {new}")

    def bits(self, kind, value):
        """A NaN's sign and payload are the host's choice, so they are hidden."""
        if kind not in FLOATS:
            return value
        is_nan = self.emit(f"fcmp uno {kind} {value}, 0.0")
        bits = self.emit(f"bitcast {kind} {value} to {FLOATS[kind]}")
        return self.emit(f"select i1 {is_nan}, {FLOATS[kind]} 77, {FLOATS[kind]} {bits}")

    def pick(self, kind):
        old, value = self.random.choice(self.values[-8:] + self.values[:2])
        if old == kind:
            return value
        value = self.resize(self.bits(old, value), FLOATS.get(old, old), FLOATS.get(kind, kind))
        return self.emit(f"bitcast {FLOATS[kind]} {value} to {kind}") if kind in FLOATS else value

    def keep(self, kind, value):
        self.values.append((kind, value))
        wide = self.resize(self.bits(kind, value), FLOATS.get(kind, kind), "i64")
        scaled = self.emit(f"mul i64 {self.hash}, 1099511628211")
        self.hash = self.emit(f"xor i64 {scaled}, {wide}")

    def integer(self):
        t = self.random.choice(INTEGERS[1:])
        a, b = self.pick(t), self.pick(t)
        op = self.random.choice(
            "add sub mul and or xor shl lshr ashr udiv urem sdiv srem icmp smin smax umin umax abs "
            "ctlz cttz ctpop bitreverse fshl fshr uadd.sat usub.sat sadd.sat ssub.sat overflow"
            .split())
        if op in ("shl", "lshr", "ashr"):
            b = self.emit(f"urem {t} {b}, {width(t)}")
        elif op[1:] in ("div", "rem"):
            b = self.emit(f"or {t} {self.emit(f'and {t} {b}, -5')}, 2")
        if op == "icmp":
            predicate = self.random.choice("eq ne ugt uge ult ule sgt sge slt sle".split())
            return "i1", self.emit(f"icmp {predicate} {t} {a}, {b}")
        if op == "overflow":
            name = self.random.choice("su") + self.random.choice(["add", "sub", "mul"])
            pair = self.call(f"{{{t}, i1}}", f"{name}.with.overflow.{t}", f"{t} {a}", f"{t} {b}")
            self.keep(t, self.emit(f"extractvalue {{{t}, i1}} {pair}, 0"))
            return "i1", self.emit(f"extractvalue {{{t}, i1}} {pair}, 1")
        if op in "add sub mul and or xor shl lshr ashr udiv urem sdiv srem".split():
            return t, self.emit(f"{op} {t} {a}, {b}")
        rest = {"abs": ["i1 false"], "ctlz": ["i1 false"], "cttz": ["i1 false"], "ctpop": [],
                "bitreverse": []}.get(op, [f"{t} {b}"])
        rest += [f"{t} {self.pick(t)}"] if op.startswith("fsh") else []
        return t, self.call(t, f"{op}.{t}", f"{t} {a}", *rest)

    def real(self):
        t = self.random.choice(list(FLOATS))
        other = self.random.choice([kind for kind in FLOATS if kind != t])
        whole = self.random.choice(["i16", "i32", "i64"])
        a, b = self.pick(t), self.pick(t)
        op = self.random.choice("fadd fsub fmul fdiv fneg fcmp cast sitofp uitofp fptosi fptoui "
                                "sqrt floor ceil trunc rint round fabs fma".split())
        if op == "fcmp":
            predicate = self.random.choice("ou") + self.random.choice("eq gt ge lt le ne".split())
            return "i1", self.emit(f"fcmp {predicate} {t} {a}, {b}")
        if op == "cast":
            cast = "fpext" if width(other) > width(t) else "fptrunc"
            return other, self.emit(f"{cast} {t} {a} to {other}")
        if op.endswith("tofp"):
            return t, self.emit(f"{op} {whole} {self.pick(whole)} to {t}")
        if op.startswith("fpto"):
            return whole, self.call(whole, f"{op}.sat.{whole}.{suffix(t)}", f"{t} {a}")
        if op in ("fadd", "fsub", "fmul", "fdiv", "fneg"):
            return t, self.emit(f"{op} {t} {a}" + (f", {b}" if op != "fneg" else ""))
        # Hosts without a half fma round it twice.
        rest = [f"{t} {b}", f"{t} {self.pick(t)}"] if op == "fma" and t != "half" else []
        name = "fabs" if op == "fma" and not rest else op
        return t, self.call(t, f"{name}.{suffix(t)}", f"{t} {a}", *rest)

    def vector(self):
        count, element = self.random.choice([(2, "i32"), (4, "i16"), (8, "i8")])
        t = f"<{count} x {element}>"
        a, b = (self.emit(f"bitcast i64 {self.pick('i64')} to {t}") for _ in range(2))
        mask = ", ".join(f"i32 {self.random.randrange(2 * count)}" for _ in range(count))
        a = self.emit(f"shufflevector {t} {a}, {t} {b}, <{count} x i32> <{mask}>")
        index = self.emit(f"urem i32 {self.pick('i32')}, {count}")
        self.keep(element, self.emit(f"extractelement {t} {b}, i32 {index}"))
        a = self.emit(f"insertelement {t} {a}, {element} {self.pick(element)}, i32 {index}")
        less = self.emit(f"icmp slt {t} {a}, {b}")
        total = self.emit(f"add {t} {a}, {b}")
        chosen = self.emit(f"select <{count} x i1> {less}, {t} {total}, {t} {b}")
        return "i64", self.emit(f"bitcast {t} {chosen} to i64")

    def memory(self):
        def place():
            offset = self.emit(f"urem i32 {self.pick('i32')}, 25")
            return self.emit(f"getelementptr i8, ptr %slots, i32 {offset}")

        stored, loaded = (self.random.choice(["i8", "i16", "i32", "i64"]) for _ in range(2))
        self.lines.append(f"store {stored} {self.pick(stored)}, ptr {place()}, align 1")
        op = self.random.choice("xchg add sub and nand or xor max min umax umin".split())
        self.keep("i64", self.emit(f"atomicrmw {op} ptr %slots, i64 {self.pick('i64')} monotonic"))
        return loaded, self.emit(f"load {loaded}, ptr {place()}, align 1")

    def calling(self):
        if not self.callee:
            return self.integer()
        callee, self.callee = self.callee, None
        return "i64", self.emit(f"call i64 @{callee}(i64 {self.pick('i64')}, i64 {self.hash})")

    def enter(self, label):
        self.lines.append(f"{label}:")
        self.block = label

    def branch(self, depth):
        label, before, known = f"b{len(self.lines)}", self.hash, len(self.values)
        selector = self.emit(f"and i8 {self.pick('i8')}, 3")
        self.lines.append(f"switch i8 {selector}, label %{label}.0 [i8 1, label %{label}.1]")
        incoming = []
        for arm in range(2):
            self.enter(f"{label}.{arm}")
            self.hash = before
            self.statements(3, depth + 1)
            incoming.append(f"[{self.hash}, %{self.block}]")
            self.lines.append(f"br label %{label}")
            del self.values[known:]
        self.enter(label)
        self.hash = self.emit(f"phi i64 {', '.join(incoming)}")

    def loop(self, depth):
        """Two of its phis swap on each turn, and its values are used after it."""
        label = f"l{len(self.lines)}"
        turns = self.emit(f"and i32 {self.pick('i32')}, 3")
        starts = {"n": ("i32", "0", f"%{label}.next"), "h": ("i64", self.hash, f"%{label}.hash"),
                  "x": ("i64", self.pick("i64"), f"%{label}.y"), "y": ("i64", "5", f"%{label}.x")}
        self.lines.append(f"br label %{label}")
        entry = self.block
        self.enter(label)
        self.lines += [f"%{label}.{name} = phi {t} [{first}, %{entry}], [{again}, %{label}.end]"
                       for name, (t, first, again) in starts.items()]
        self.hash = f"%{label}.h"
        self.keep("i64", f"%{label}.x")
        self.statements(3, depth + 1)
        self.lines.append(f"br label %{label}.end")
        self.enter(f"{label}.end")
        self.lines += [f"%{label}.hash = add i64 {self.hash}, 1",
                       f"%{label}.next = add i32 %{label}.n, 1"]
        more = self.emit(f"icmp ult i32 %{label}.n, {turns}")
        self.lines.append(f"br i1 {more}, label %{label}, label %{label}.exit")
        self.enter(f"{label}.exit")

    def statements(self, count, depth):
        for _ in range(count):
            if depth < 2 and self.random.random() < 0.1:
                self.random.choice([self.branch, self.loop])(depth)
            else:
                kinds = 3 * [self.integer, self.real] + [self.vector, self.memory, self.calling]
                self.keep(*self.random.choice(kinds)())


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main():
    declarations = set()
    programs = [Program(seed, declarations) for seed in range(PROGRAMS)]
    chooser = random.Random(0)
    pairs = [[chooser.choice([chooser.choice(EDGES), chooser.getrandbits(64)]) for _ in range(2)]
             for _ in range(LANES)]
    # Both run @all, which stores each program's result for one pair of inputs.
    lines = ["define void @all(ptr %out, i32 %lane, i64 %a, i64 %b) {"]
    for i, program in enumerate(programs):
        lines += [f"%r{i} = call i64 @{program.name}(i64 %a, i64 %b)",
                  f"%p{i} = getelementptr [{PROGRAMS} x i64], ptr %out, i32 %lane, i32 {i}",
                  f"store i64 %r{i}, ptr %p{i}"]
    lines += ["ret void", "}", '@format = constant [6 x i8] c"%llu\\0A\\00"',
              "declare i32 @printf(ptr, ...)", "define i32 @main() {", "entry:",
              f"%out = alloca [{LANES * PROGRAMS} x i64]"]
    lines += [f"call void @all(ptr %out, i32 {lane}, i64 {a}, i64 {b})"
              for lane, (a, b) in enumerate(pairs)]
    lines += ["br label %print", "print:", "%i = phi i32 [0, %entry], [%next, %print]",
              "%p = getelementptr i64, ptr %out, i32 %i", "%r = load i64, ptr %p",
              "call i32 (ptr, ...) @printf(ptr @format, i64 %r)", "%next = add i32 %i, 1",
              f"%more = icmp ult i32 %next, {LANES * PROGRAMS}",
              "br i1 %more, label %print, label %done", "done:", "ret i32 0", "}"]
    path = Path(sys.argv[1] + ".ll")
    path.write_text("\n".join([*(p.text() for p in programs), *sorted(declarations), *lines, ""]))

    expected = output_of("lli", "-O0", path).split()
    printed = output_of("wavefold", "run", "--function=all", f"--block={LANES}",
                        "--max-steps=100000000", f"--arg=u64[{LANES * PROGRAMS}]", "--arg=iota",
                        *(f"--arg={','.join(map(str, column))}" for column in zip(*pairs)), path)
    actual = re.split(r"\]\n|executed", printed)[1].split()
    assert len(actual) == len(expected) == LANES * PROGRAMS
    wrong = [(f"@f{i % PROGRAMS}", pairs[i // PROGRAMS], got, want)
             for i, (got, want) in enumerate(zip(actual, expected)) if got != want]
    assert not wrong, f"{len(wrong)} results in {path} differ, such as {wrong[:3]}"


main()
