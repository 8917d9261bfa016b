"""Ways to bring a value from another lane. Each takes a Builder and the value."""
from builder import DOUBLE, FLOAT, I1, I32, I64, Type, constant, integer, poison, undefined


def i32(number):
    return constant(I32, number)


def by_words(k, value, move_word):
    """As HIP does it: a narrow value is widened, and a wide one goes in two halves."""
    if value.type.bits <= 32:
        return k.reinterpret(move_word(k.reinterpret(value, I32)), value.type)
    if k.chance(0.5):
        pair = k.reinterpret(value, integer(32, 2))
        halves = [move_word(k.element(pair, index)) for index in (0, 1)]
        return k.reinterpret(k.vector(*halves), value.type)
    bits = k.reinterpret(value, I64)
    low, high = (k.resize(move_word(k.resize(half, 32)), 64)
                 for half in (bits, k.op("lshr", bits, 32)))
    return k.reinterpret(k.op("or", k.op("shl", high, 32), low), value.type)


# Lane maps. Each gives the source of `lane` in its group of `width` lanes.

def in_group(k, lane, width, position):
    return k.op("or", k.op("and", lane, -width), k.op("and", position, width - 1))


def xor_map(k, lane, width, distance):
    source = k.op("xor", lane, distance)
    limit = k.op("and", k.op("add", lane, width), -width)
    return k.select(k.compare("slt", source, limit), source, lane)


def up_map(k, lane, width, distance):
    source = k.op("sub", lane, distance)
    return k.select(k.compare("slt", source, k.op("and", lane, -width)), lane, source)


def down_map(k, lane, width, distance):
    position = k.op("add", k.op("and", lane, width - 1), distance)
    return k.select(k.compare("uge", position, width), lane, k.op("add", lane, distance))


def broadcast_map(k, lane, width, position):
    return in_group(k, lane, width, position)


def rotate_map(k, lane, width, distance):
    return in_group(k, lane, width, k.op("add", lane, distance))


def arbitrary_map(k, lane, width, _):
    width = min(width, 16)
    shift = k.resize(k.op("shl", k.op("and", lane, width - 1), 2), 64)
    position = k.resize(k.op("lshr", k.random.getrandbits(64), shift), 32)
    return k.op("xor", in_group(k, lane, width, position), k.pick(0, 0, 0, 16))


def varying_map(k, lane, width, _):
    return in_group(k, lane, width, k.varying(I32))


def pick_width(k):
    return min(k.pick(2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64), k.target.wave)


def pick_lane(k):
    return k.lane() if k.chance(0.85) else k.op("and", k.work_item(), k.target.wave - 1)


def read_from(k, value, source):
    if k.target.llvm >= 22 and k.chance(0.05):
        return undefined(by_words(k, value,
                                  lambda word: k.intrinsic("amdgcn.wave.shuffle", word, source)))
    address = k.op("shl", source, 2)
    result = by_words(k, value, lambda word: k.call(I32, "amdgcn.ds.bpermute", address, word))
    return undefined(result) if k.target.assumes_active_sources else result


def shuffle(k, value):
    width = pick_width(k)
    lane_map = k.pick(xor_map, xor_map, xor_map, up_map, down_map, broadcast_map, rotate_map,
                      arbitrary_map, varying_map)
    distance = i32(k.pick(1, width // 2, k.random.randrange(width)))
    if k.chance(0.12):
        distance = k.op("and", k.uniform(I32), width - 1)
    return read_from(k, value, lane_map(k, pick_lane(k), width, distance))


# Reductions and scans

def pick_operator(k, type):
    if not type.is_float:
        name = k.pick("add", "add", "add", "mul", "and", "or", "xor", "sub", "smin", "smax", "umin",
                      "umax")
        emit = k.intrinsic if name[1:] in ("min", "max") else k.op
        return lambda a, b: emit(name, a, b)
    flags = k.pick("", "", "reassoc nsz ", "nnan ")
    name = k.pick("fadd", "fadd", "fmul", "minnum", "maxnum")
    if name.endswith("num"):
        return lambda a, b: undefined(k.intrinsic(name, a, b, flags=flags))
    return lambda a, b: undefined(k.op(f"{name} {flags}".strip(), a, b))


def distances(width):
    return [1 << step for step in range(width.bit_length() - 1)]


def reduction(k, value):
    width, lane, combine = pick_width(k), pick_lane(k), pick_operator(k, value.type)
    lane_map = k.pick(xor_map, down_map)
    for distance in distances(width)[::k.pick(1, -1, -1)]:
        value = combine(value, read_from(k, value, lane_map(k, lane, width, i32(distance))))
    if k.chance(0.2):
        return read_from(k, value, broadcast_map(k, lane, width, i32(0)))
    return value


def scan(k, value):
    width, lane, combine = pick_width(k), pick_lane(k), pick_operator(k, value.type)
    for distance in distances(width):
        earlier = read_from(k, value, up_map(k, lane, width, i32(distance)))
        has_earlier = k.compare("uge", k.op("and", lane, width - 1), distance)
        value = k.select(has_earlier, combine(value, earlier), value)
    return value


# Moves as people write them by hand

def whole_or_by_words(k, value, move):
    if value.type in (FLOAT, I64, DOUBLE) and k.chance(0.5):
        return move(value)
    return by_words(k, value, k.replayable(move))


def pick_old(k, value):
    identity = k.pick(0, 0, 0, -1, 1, 2**31 - 1, -2**31)
    return k.pick(poison(value.type), poison(value.type), constant(value.type, identity),
                  constant(value.type, 0), value, k.operand(value.type))


def flag(k, probability):
    return constant(I1, int(k.chance(probability)))


def pick_dpp_fields(k):
    """The control, the row mask, the bank mask and bound_ctrl."""
    step = k.random.randrange(1, 16)
    controls = [k.random.randrange(256), 0xb1, 0x100 + step, 0x110 + step, 0x120 + step, 0x140,
                0x141]
    if k.target.generation == 9:
        controls += [k.pick(0x130, 0x134, 0x138, 0x13c), k.pick(0x142, 0x143), 0x150 + step]
    else:
        controls += [0x150 + step, 0x160 + step]
    rows, banks = (15, 15) if k.chance(0.7) else (k.pick(15, 3, 10, 12), k.pick(15, 15, 14, 12, 5))
    return i32(k.pick(*controls)), i32(rows), i32(banks), flag(k, 0.65)


def update_dpp(k, value):
    def move(word):
        old, fields = pick_old(k, word), pick_dpp_fields(k)
        result = k.intrinsic("amdgcn.update.dpp", old, word, *fields)
        # row_bcast leaves the first rows unspecified.
        return undefined(result) if int(fields[0].name) in (0x142, 0x143) else result
    return whole_or_by_words(k, value, move)


def mov_dpp(k, value):
    fields = pick_dpp_fields(k)
    return undefined(by_words(k, value, lambda word: k.intrinsic("amdgcn.mov.dpp", word, *fields)))


def mov_dpp8(k, value):
    selectors = k.random.getrandbits(24)
    return by_words(k, value, lambda word: k.intrinsic("amdgcn.mov.dpp8", word, selectors))


def permlane16(k, value):
    name = k.pick("amdgcn.permlane16", "amdgcn.permlanex16")
    selectors = [k.pick(i32(identity), i32(k.random.getrandbits(32)), k.uniform(I32))
                 for identity in (0x76543210, 0xfedcba98)]
    return undefined(whole_or_by_words(k, value, lambda word: k.intrinsic(
        name, pick_old(k, word), word, *selectors, flag(k, 0.2), flag(k, 0.6))))


def permlane16_var(k, value):
    name, selector = k.pick("amdgcn.permlane16.var", "amdgcn.permlanex16.var"), k.operand(I32)
    return undefined(by_words(k, value, k.replayable(lambda word: k.call(
        I32, name, pick_old(k, word), word, selector, flag(k, 0.2), flag(k, 0.6)))))


def permlane64(k, value):
    return undefined(whole_or_by_words(k, value,
                                       lambda word: k.intrinsic("amdgcn.permlane64", word)))


def permlane_swap(k, value):
    def move(word):
        name = f"amdgcn.permlane{k.pick(16, k.target.wave // 2)}.swap"
        other = k.pick(word, word, k.operand(I32))
        pair = k.call(Type("{ i32, i32 }", 64), name, other, word, flag(k, 0.2), flag(k, 0.5))
        halves = [k.emit(I32, f"extractvalue {pair}, {index}") for index in (0, 1)]
        return k.op("add", *halves) if k.chance(0.3) else k.pick(*halves)
    return undefined(by_words(k, value, k.replayable(move)))


def permlane_in_group(k, value):
    name, width = f"amdgcn.permlane.{k.pick('bcast', 'up', 'down', 'xor')}", pick_width(k)
    distance = k.pick(i32(k.random.randrange(width)), k.op("and", k.uniform(I32), width - 1))
    return undefined(by_words(k, value, lambda word: k.call(I32, name, word, distance, i32(width))))


def readlane(k, value):
    source = k.pick(i32(k.random.randrange(k.target.wave)),
                    k.op("and", k.uniform(I32), k.target.wave - 1))
    operands = ("amdgcn.readlane", source) if k.chance(0.75) else ("amdgcn.readfirstlane",)
    return undefined(whole_or_by_words(
        k, value, lambda word: k.intrinsic(operands[0], word, *operands[1:])))


def swizzle(k, value):
    pattern = i32(k.pick(0x8000 | k.random.getrandbits(8), k.random.getrandbits(15),
                         k.random.randrange(32) << 10 | 0x1f,
                         0xc000 | k.random.getrandbits(6) << 5))
    result = by_words(k, value, lambda word: k.call(I32, "amdgcn.ds.swizzle", word, pattern))
    return undefined(result) if k.target.assumes_active_sources else result


def fusible_move(k, value):
    """One that becomes a lone DPP move with full masks, which the back end likes to fuse."""
    if k.chance(0.6):
        width = k.pick(4, 4, 16)
        lane_map = k.pick(xor_map, rotate_map, broadcast_map)
        return read_from(k, value, lane_map(k, k.lane(), width, i32(k.random.randrange(1, width))))
    # 0x153 is the one control that 64-bit instructions take, where any does.
    fields = i32(k.pick(0xb1, 0x4e, 0x111, 0x128, 0x141, 0x153)), i32(15), i32(15), flag(k, 0.7)
    identity = k.pick(0, 0, 0, 0, 1, -1)
    return whole_or_by_words(k, value, lambda word: k.intrinsic(
        "amdgcn.update.dpp", constant(word.type, identity), word, *fields))


def pick_move(k):
    target = k.target
    weights = {
        shuffle: 24, reduction: 4, scan: 2, update_dpp: 10, mov_dpp: 2, readlane: 1, swizzle: 2,
        mov_dpp8: 2 * (target.generation >= 10),
        permlane16: 2 * (target.generation >= 10),
        permlane16_var: 2 * (target.generation >= 12),
        permlane64: 2 * (target.generation >= 11 and target.wave == 64),
        permlane_swap: 2 * (target.processor in ("gfx950", "gfx1250")),
        permlane_in_group: target.processor == "gfx1250",
    }
    move, = k.random.choices(list(weights), list(weights.values()))
    return k.replayable(lambda value: move(k, value))
