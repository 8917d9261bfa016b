"""Pins the ALU tables against the IR interpreter. Each expression below goes into a kernel that
loads its operands for each lane, and one that loads them once for the wave, so that the back end
uses its scalar unit. Their machine code must compute what their IR does.

An expression is in prefix form, (OPERATION OPERAND...), over the inputs a, b and c. An operation
may name another type for its result, as in zext:i64, and a constant its own, as in 3:i32.

RUN: %python %s %if llvm-22 %{gfx950%} %else %{gfx942%}
RUN: %if !sanitizers %{ %python %s gfx1030:64 gfx1100 gfx1201 %}
"""

import re
import subprocess
import sys
import tempfile

INTEGERS = """
(add a b) (sub a b) (sub 7 a) (add a 12345) (mul a b) (mul a 77) (add (mul a b) c) (add (add a b) c)
(and a b) (or a b) (xor a b) (xor a -1) (xor (xor a b) -1) (and a (xor b -1)) (or a (xor b -1))
(or (and a b) c) (or (or a b) c) (xor (xor a b) c) (add (xor a b) c) (xor (and a b) (or b c))
(or (and a b) (and (xor a -1) c)) (xor (and a b) -1) (xor (or a b) -1)
(shl a (and b 7)) (lshr a (and b 7)) (ashr a (and b 7)) (add (shl a 2) b) (or (shl a 3) b)
(shl (add a b) 3) (and (lshr a 2) 7) (ashr (shl a 2) 4)
(@smin a b) (@smax a b) (@umin a b) (@umax a b) (@smin (@smin a b) c) (@umax (@umax a b) c)
(@smax (@smin a b) c) (@umin (@umax a b) c) (@smin (@smax a -5) 17) (@abs a false:i1)
(@uadd.sat a b) (@usub.sat a b) (@sadd.sat a b) (@ssub.sat a b) (sub (@umax a b) (@umin a b))
(@ctpop a) (@ctlz a false:i1) (@cttz a false:i1) (@bitreverse a) (@fshl a b c) (@fshr a b c)
(select (icmp.eq a b) b c) (select (icmp.ne a 3) b c) (select (icmp.slt a b) b c)
(select (icmp.ule a b) b c) (select (icmp.sge a -1000) b c) (select (icmp.ugt a 100) b c)
(add c (zext (icmp.ult a b))) (sub c (zext (icmp.sgt a b)))
"""
DIVISIONS = "(udiv a (or b 1)) (srem a (or (and b 127) 1)) (udiv a 7) (sdiv a 5) (@bswap a)"
WORDS = """
(trunc:i32 (lshr (mul (zext:i64 a) (zext:i64 b)) 32))
(trunc:i32 (lshr (mul (sext:i64 a) (sext:i64 b)) 32))
(add (mul (sext:i64 a) (sext:i64 b)) (sext:i64 c)) (add (mul (and a 65535) (lshr b 16)) c)
(mul (zext:i64 (and a 16777215)) (zext:i64 (lshr b 8))) (add (mul (ashr a 8) (ashr b 9)) c)
(mul (sext:i64 (ashr a 8)) (sext:i64 (ashr b 8))) (sext:i32 (trunc:i8 a)) (sext:i32 (trunc:i16 a))
(add (lshr a 24) (and b 255)) (add (ashr a 16) (ashr b 24)) (or (shl a 16) (lshr b 16))
(or (and a 65535) (and b -65536)) (or (and a -16711936) (and (lshr b 8) 16711935))
(shl (sub (shl 1 (and a 31)) 1) (and b 31)) (or a (shl 1 (and b 31))) (or a 65536) (and a -1025)
(add (add (mul (and a 255) (and b 255)) (mul (lshr a 24) (lshr b 24))) c)
(@amdgcn.ubfe a b c) (@amdgcn.sbfe a b c) (!amdgcn.perm a b (and c 252645135))
(!amdgcn.alignbyte a b c) (!amdgcn.cvt.pk.u16:2xi16 a b) (!amdgcn.cvt.pk.i16:2xi16 a b)
(sitofp:float a) (uitofp:float a) (sitofp:double a) (uitofp:double a) (sitofp:half a)
(uitofp:float (and a 255)) (uitofp:float (and (lshr a 8) 255))
(uitofp:float (and (lshr a 16) 255)) (uitofp:float (lshr a 24)) (uitofp:half (trunc:i16 a))
(!amdgcn.sad.u8 a b c) (!amdgcn.msad.u8 a b c) (!amdgcn.udot4 a b c true:i1)
(!amdgcn.mbcnt.hi b (!amdgcn.mbcnt.lo a c))
"""
FLOATS = """
(fadd a b) (fsub a b) (fmul a b) (fadd a 1.0) (fmul a 3.5) (fsub 4.0 a) (@fma a b c)
(@fma a b 10.0) (@fma a 10.0 b) (@fmuladd a b c) (fmul (fneg a) (@fabs b)) (@copysign a b)
(fadd a (fneg (@fabs b))) (@minnum a b) (@maxnum a b) (@minimum a b) (@maximum a b)
(@minnum (@minnum a b) c) (@maxnum (@maxnum a b) c) (@maxnum (@minnum a b) c)
(@minnum (@maxnum a b) c) (@maximum (@maximum a b) c) (@minimum (@maximum a b) c)
(@minnum (@maxnum (fadd a b) 0.0) 1.0) (@minnum (@maxnum (fadd a b) 2.0) 4.0)
(@floor a) (@ceil a) (@trunc a) (@rint a) (@round a) (fdiv a b) (@sqrt a)
(select (fcmp.olt a b) b c) (select (fcmp.uge a b) (fneg b) c) (select (fcmp.one a b) b c)
(select (fcmp.ueq a b) b c) (select (fcmp.uno a b) b c) (select (fcmp.oeq (@fabs a) 1.0) b c)
"""
SCALAR_FLOATS = """
(@amdgcn.rcp a) (@amdgcn.rsq a) (@amdgcn.fract a) (@amdgcn.frexp.mant a) (@canonicalize a)
(select (@is.fpclass:i1 a 612:i32) b c) (fptosi:i32 a) (fptoui:i32 a) (fptosi:i64 a) (fptosi:i16 a)
"""
SINGLES = """
(@exp2 a) (@exp2 (fsub -130.0 (@fabs a)))
(@log2 a) (@amdgcn.sin a) (@amdgcn.cos a) (@amdgcn.fmed3 a b c) (fptrunc:half a)
(fpext:double a) (fptrunc:bfloat a) (!amdgcn.cvt.pkrtz:2xhalf a b) (!amdgcn.fmul.legacy a b)
(!amdgcn.cvt.pknorm.i16:2xi16 a b) (!amdgcn.cvt.pknorm.u16:2xi16 a b)
(@ldexp a (ashr (bitcast:i32 b) 23)) (@amdgcn.frexp.exp:i32 a) (!amdgcn.cubeid a b c)
(!amdgcn.cubesc a b c) (!amdgcn.cubetc a b c) (!amdgcn.cubema a b c) (@amdgcn.sqrt a)
(fptosi:i32 (@floor a)) (fmul (fadd a b) 2.0)
"""
HALVES = """
(fpext:float a) (@exp2 a) (@amdgcn.sin a) (@fma (fpext:float a) (fneg (fpext:float b)) 2.0)
(fptrunc:half (@fma (fpext:float a) (fpext:float b) (fpext:float c))) (@amdgcn.fmed3 a b c)
(@ldexp a (ashr (bitcast:i16 b) 10))
"""
DOUBLES = """
(fdiv.afn a b) (fptrunc:float a) (@ldexp a -1030:i32)
(@amdgcn.trig.preop a (and (trunc:i32 (bitcast:i64 b)) 2))
"""
PACKED = "(fadd a (swap b)) (fmul (swap a) (fneg b)) (@fma a (swap b) (fneg c)) (swap a)"
PACKED_INTEGERS = "(add a (swap b)) (@smax (swap a) b) (swap a)"

EXPRESSIONS = {
    "i32": INTEGERS + DIVISIONS + WORDS,
    "i64": INTEGERS + DIVISIONS + "(sitofp:float a) (uitofp:double a) (add a 4294967295)",
    "i16": INTEGERS + DIVISIONS,
    "2xi16": INTEGERS + PACKED_INTEGERS,
    "4xi8": "(add a b) (mul a b) (@smin a b) (lshr a 3)",
    "float": FLOATS + SCALAR_FLOATS + SINGLES,
    "double": FLOATS + SCALAR_FLOATS + DOUBLES,
    "half": FLOATS + SCALAR_FLOATS + HALVES,
    "2xhalf": FLOATS + PACKED,
    "2xfloat": PACKED + "(fadd a 1.0) (fmul a 3.5) (fptrunc:2xhalf a) (fptrunc:2xbfloat a)",
    "bfloat": "(fadd a b) (fmul a b) (@maxnum a b) (fpext:float a)",
    "2xbfloat": "(fadd a b) (fneg a)",
}
PER_KERNEL = 6
CASTS = "trunc zext sext fptrunc fpext sitofp uitofp fptosi fptoui bitcast".split()


def parse(text):
    stack = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        else:
            item = stack.pop() if token == ")" else token
            stack[-1].append(item)
    return stack[0]


def spelled(name):
    return re.sub(r"^(\d)x(.*)", r"<\1 x \2>", name)


def mangled(name):
    floats = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64"}
    count, _, element = name.rpartition("x")
    return (f"v{count}" if count else "") + floats.get(element, element)


class Kernel:
    def __init__(self, input_type):
        self.input_type = input_type
        self.lines = []
        self.inputs = {}
        self.declarations = set()

    def emit(self, text, result):
        self.lines.append(f"  %v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}", result

    def constant(self, text, usual):
        value, _, own = text.partition(":")
        name = own or usual
        return f"splat ({name[2:]} {value})" if "x" in name else value, name

    def operands(self, trees):
        """A constant has the type of the last operand that is none."""
        values = [self.value(tree) if isinstance(tree, list) or tree in ("a", "b", "c") else None
                  for tree in trees]
        usual = [value for value in values if value][-1][1]
        return [value or self.constant(tree, usual) for value, tree in zip(values, trees)]

    def call(self, operation, operands, result):
        types = [name for _, name in operands]
        overloads = {"@ldexp": types, "@is.fpclass": types[:1],
                     "@amdgcn.frexp.exp": [result, types[0]]}.get(operation, [result])
        suffix = "".join(f".{mangled(name)}" for name in overloads if operation[0] == "@")
        callee = f"{spelled(result)} @llvm.{operation[1:]}{suffix}"
        self.declarations.add(f"declare {callee}({', '.join(map(spelled, types))})")
        arguments = ", ".join(f"{spelled(name)} {value}" for value, name in operands)
        return self.emit(f"call {callee}({arguments})", result)

    def value(self, tree):
        if isinstance(tree, str):
            return self.inputs[tree]
        operation, _, stated = tree[0].partition(":")
        operands = self.operands(tree[1:])
        first, source = operands[0]
        typed = [f"{spelled(name)} {value}" for value, name in operands]
        if operation[0] in "@!":  # an intrinsic that is overloaded, or one that is not
            return self.call(operation, operands, stated or source)
        if operation in CASTS:
            result = stated or self.input_type
            return self.emit(f"{operation} {typed[0]} to {spelled(result)}", result)
        if operation == "select":
            return self.emit(f"select {', '.join(typed)}", operands[1][1])
        if operation == "swap":
            return self.emit(f"shufflevector {typed[0]}, {typed[0]}, <2 x i32> <i32 1, i32 0>",
                             source)
        text = ", ".join([typed[0], *(value for value, _ in operands[1:])])
        result = re.sub(r"[a-w]\w*$", "i1", source) if "cmp" in operation else source
        return self.emit(f"{operation.replace('.', ' ')} {text}", result)

    def store(self, tree):
        value, result = self.value(tree)
        to, _ = self.emit(f"getelementptr [64 x i64], ptr addrspace(1) %out, "
                          f"i32 {len(self.lines)}, i32 %id", None)
        self.lines.append(f"  store {spelled(result)} {value}, ptr addrspace(1) {to}")

    def load(self, name, is_uniform):
        """Each expression loads for itself, so that it shares no instruction with another."""
        pointer = f"ptr addrspace({4 if is_uniform else 1})"
        at, _ = self.emit(f"getelementptr [64 x i64], {pointer} %in, i32 {len(self.lines)}, "
                          f"i32 {0 if is_uniform else '%id'}", None)
        self.inputs[name] = self.emit(f"load {spelled(self.input_type)}, {pointer} {at}, align 8",
                                      self.input_type)

    def text(self, name, trees, is_uniform):
        for tree in trees:
            for input_name in "abc":
                self.load(input_name, is_uniform)
            self.store(tree)
        body = "\n".join(self.lines)
        return f"""
define amdgpu_kernel void @"{name}"(ptr addrspace(1) noalias %out,
    ptr addrspace({4 if is_uniform else 1}) noalias %in) "amdgpu-flat-work-group-size"="1,64" {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
{body}
  ret void
}}"""


def module():
    parts, declarations = ['target triple = "amdgcn-amd-amdhsa"'], set()
    for input_type, expressions in EXPRESSIONS.items():
        trees = parse(expressions)
        for first in range(0, len(trees), PER_KERNEL):
            for unit in ("vector", "scalar"):
                kernel = Kernel(input_type)
                parts.append(kernel.text(f"{unit}.{input_type}.{first}",
                                         trees[first:first + PER_KERNEL], unit == "scalar"))
                declarations |= kernel.declarations
    return "\n".join(parts + sorted(declarations))


def main():
    failed = False
    with tempfile.NamedTemporaryFile("w", suffix=".ll") as file:
        file.write(module())
        file.flush()
        for target in sys.argv[1:]:
            processor, _, wave_size = target.partition(":")
            flags = [f"-mattr=+wavefrontsize{wave_size}"] if wave_size else []
            done = subprocess.run(["wavefold", "check", "--machine", "--run-unchanged",
                                   "--trials=8", f"-mcpu={processor}", *flags, file.name,
                                   file.name], stdout=subprocess.PIPE, text=True)
            print(target, *(line for line in done.stdout.splitlines() if ": same (" not in line),
                  sep="\n")
            failed |= done.returncode != 0
    return failed


if __name__ == "__main__":
    sys.exit(main())
