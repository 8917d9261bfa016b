"""Print a module of random shuffles, reductions and scans for every generation and wave size.

usage: random_shuffles.py SEED COUNT [PROCESSOR WAVE_SIZE]

There are COUNT functions of each kind for each target. llc takes only one target at a time.
Each function runs its shuffles under a mask that comes from its data, under one that is fixed, or
in all lanes, and uses all of the result's lanes or only some.
"""
import os
import random
import sys

TARGETS = [("gfx803", 64), ("gfx900", 64), ("gfx90a", 64), ("gfx950", 64), ("gfx1030", 32),
           ("gfx1030", 64), ("gfx1100", 32), ("gfx1100", 64), ("gfx1201", 32), ("gfx1201", 64),
           ("gfx1250", 32)]
BITS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64, "half": 16, "float": 32, "double": 64}
SUFFIX = {"half": "f16", "float": "f32", "double": "f64"}


def simple_map(rng, size):
    """A function from a lane to its source, of a kind that some instruction nearly has."""
    width = rng.choice([w for w in (2, 4, 8, 16, 32, 64) if w <= size])
    n = rng.choice([1, 2, width // 2, rng.randrange(width)]) % width
    table = [rng.randrange(width) for _ in range(width)]
    keep, flip = rng.randrange(size), rng.randrange(size)
    return rng.choice([
        lambda i: i ^ n,
        lambda i: i ^ flip,
        lambda i: i - n if i % width >= n else i,
        lambda i: i + n if i % width + n < width else i,
        lambda i: i - i % width + (i + n) % width,
        lambda i: i - i % width + n,
        lambda i: i - i % width + table[i % width],
        lambda i: (i - i % width + table[i % width]) ^ 16,
        lambda i: (i & keep) ^ flip,
        lambda i: (i - i % width - 1) % size,
    ])


def random_mask(rng, size):
    width = rng.choice([2, 4, 8, 16, 32, size])
    n = rng.randrange(width)
    rows, banks = rng.randrange(1, 16), rng.randrange(1, 16)
    test = rng.choice([
        lambda i: i % width == n,
        lambda i: i % width >= n,
        lambda i: i % width <= n,
        lambda i: rows >> i // 16 & banks >> i % 16 // 4 & 1,
        lambda i: rng.random() < 0.5,
    ])
    return sum(1 << i for i in range(size) if test(i)) or 1


def random_map(rng, size):
    first, second = simple_map(rng, size), simple_map(rng, size)
    mask = random_mask(rng, size)
    source = rng.choice([first, first, first, lambda i: first(second(i)),
                         lambda i: first(i) if mask >> i & 1 else second(i)])
    return [source(i) for i in range(size)]


class Function:
    def __init__(self, rng, size, has_wave_shuffle):
        self.rng, self.size, self.has_wave_shuffle = rng, size, has_wave_shuffle
        self.lines, self.values = [], 0
        low = self.emit("call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)")
        lane = self.emit(f"call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 {low})")
        self.lane = self.emit(f"zext i32 {lane} to i64")

    def emit(self, text):
        self.values += 1
        self.lines.append(f"  %v{self.values} = {text}")
        return f"%v{self.values}"

    def in_mask(self, mask):
        return self.emit(f"trunc i64 {self.emit(f'lshr i64 {mask}, {self.lane}')} to i1")

    def index(self, sources, scale):
        index = "0"
        for place in range(6):
            plane = self.in_mask(sum((s >> place & 1) << i for i, s in enumerate(sources)))
            part = self.emit(f"select i1 {plane}, i32 {scale << place}, i32 0")
            index = self.emit(f"or i32 {index}, {part}")
        return index

    def mover(self, sources):
        """A function that shuffles a word."""
        if self.has_wave_shuffle and self.rng.random() < 0.25:
            index = self.index(sources, 1)
            return lambda word: self.emit(
                f"call i32 @llvm.amdgcn.wave.shuffle.i32(i32 {word}, i32 {index})")
        address = self.index(sources, 4)
        return lambda word: self.emit(
            f"call noundef i32 @llvm.amdgcn.ds.bpermute(i32 {address}, i32 {word})")

    def written_move(self, word, other):
        rng = self.rng
        if rng.random() < 0.4:
            pattern = rng.choice([rng.randrange(1 << 15), 31 | rng.randrange(32) << 10,
                                  rng.randrange(32) << 5, 0x8000 | rng.randrange(256)])
            return self.emit(f"call i32 @llvm.amdgcn.ds.swizzle(i32 {word}, i32 {pattern})")
        control = rng.choice([0xE4, rng.randrange(256), 0x140, 0x141,
                              rng.choice([0x100, 0x110, 0x120]) + rng.randrange(1, 16)])
        old = rng.choice(["poison", "0", "7", word, other])
        rows, banks = (rng.choice([15, 15, rng.randrange(16)]) for _ in range(2))
        return self.emit(f"call i32 @llvm.amdgcn.update.dpp.i32(i32 {old}, i32 {word}, i32 "
                         f"{control}, i32 {rows}, i32 {banks}, i1 {rng.randrange(2)})")

    def shuffle(self, kind, value, sources):
        """Fits the value to words as HIP's headers do."""
        move, bits = self.mover(sources), BITS[kind]
        value = self.emit(f"bitcast {kind} {value} to i{bits}")
        if bits < 32:
            value = move(self.emit(f"zext i{bits} {value} to i32"))
            value = self.emit(f"trunc i32 {value} to i{bits}")
        elif bits == 32:
            value = move(value)
        else:
            halves = [value, self.emit(f"lshr i64 {value}, 32")]
            low, high = [self.emit(f"zext i32 {move(self.emit(f'trunc i64 {half} to i32'))} to i64")
                         for half in halves]
            value = self.emit(f"or i64 {self.emit(f'shl i64 {high}, 32')}, {low}")
        return self.emit(f"bitcast i{bits} {value} to {kind}")


def single_shuffles(function, _kind):
    rng, value = function.rng, "%x"
    for _ in range(rng.choice([1, 1, 2])):
        if rng.random() < 0.25:
            moved = function.written_move(value, "%y")
        else:
            moved = function.mover(random_map(rng, function.size))(value)
        value = function.emit(f"sub i32 {moved}, %y")
    return value


def chain(function, kind):
    rng, size, value = function.rng, function.size, "%x"
    if kind in SUFFIX:
        name = rng.choice(["fadd", "fadd", "fmul", "maxnum", "minnum"])
    else:
        name = rng.choice(["add", "add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin"])
    width = rng.choice([4, 8, 16, 32, size, size])
    distances = [d for d in (1, 2, 4, 8, 16, 32) if d < width]
    style = rng.choice(["xor", "down", "up scan", "down scan"])
    if style == "down" or rng.random() < 0.3:
        distances.reverse()
    if rng.random() < 0.2:  # a near miss
        distances[rng.randrange(len(distances))] = rng.randrange(1, width)
    for d in distances:
        step = -d if style == "up scan" else d
        takes = [style == "xor" or 0 <= i % width + step < width for i in range(size)]
        moved = function.shuffle(kind, value, [i ^ d if style == "xor" else i + step * takes[i]
                                               for i in range(size)])
        if name[1:4] in ("max", "min") or name.endswith("num"):
            combined = function.emit(f"call {kind} @llvm.{name}.{SUFFIX.get(kind, kind)}"
                                     f"({kind} {value}, {kind} {moved})")
        else:
            combined = function.emit(f"{name} {kind} {value}, {moved}")
        if style.endswith("scan"):
            condition = function.in_mask(sum(1 << i for i in range(size) if takes[i]))
            combined = function.emit(f"select i1 {condition}, {kind} {combined}, {kind} {value}")
        value = combined
    function.leaders = sum(1 << i for i in range(0, size, width))
    return value


def print_function(rng, name, body, target, has_wave_shuffle):
    processor, size = target
    kind = "i32" if body is single_shuffles else rng.choice(list(BITS))
    function = Function(rng, size, has_wave_shuffle and processor != "gfx803")
    function.leaders = random_mask(rng, size)
    runs = rng.choice(["true", "true", "%runs", None]) or function.in_mask(random_mask(rng, size))
    function.lines += [f"  br i1 {runs}, label %body, label %end", "body:"]
    value = body(function, kind)
    is_used = function.in_mask(rng.choice([(1 << size) - 1, function.leaders]))
    result = function.emit(f"select i1 {is_used}, {kind} {value}, {kind} %y")
    print(f"define {kind} @{name}({kind} %x, {kind} %y, i1 %runs) \"target-cpu\"=\"{processor}\" "
          f"\"target-features\"=\"+wavefrontsize{size}\" {{\nentry:")
    print("\n".join(function.lines))
    print(f"  br label %end\nend:\n  %result = phi {kind} [ %y, %entry ], [ {result}, %body ]")
    print(f"  ret {kind} %result\n}}\n")


def main():
    seed, count = map(int, sys.argv[1:3])
    major = int(os.environ.get("WAVEFOLD_LLVM_MAJOR", "22"))
    rng = random.Random(seed)
    print('target triple = "amdgcn--"\n')
    for target in TARGETS:
        is_too_new = major < 22 and target[0] in ("gfx950", "gfx1250")
        if is_too_new or sys.argv[3:] not in ([], [target[0], str(target[1])]):
            continue
        for body in single_shuffles, chain:
            for i in range(count):
                name = f"{body.__name__}_{target[0]}_wave{target[1]}_{i}"
                print_function(rng, name, body, target, major >= 22)


main()
