"""A kernel from a seed: moves and their users, under control flow.

A step is a function from a value to a value that emits code. Each form of control flow below
takes a Builder, a step and a value, and runs the step in its own way.
"""
from dataclasses import replace

from builder import (BFLOAT, DOUBLE, FLOAT, HALF, I8, I16, I32, I64, Builder, Value, constant,
                     integer)
from moves import fusible_move, pick_move
from users import use, use_once

TYPES = {I32: 14, FLOAT: 6, I8: 2, I16: 3, I64: 4, HALF: 2, DOUBLE: 2, BFLOAT: 0.3,
         integer(8, 4): 0.3, integer(16, 2): 1, integer(32, 2): 0.5, replace(HALF, count=2): 1,
         replace(FLOAT, count=2): 0.5}


def pick_condition(k, value):
    kind = k.pick("uniform", "data", "data", "leader", "bound", "value")
    if kind == "leader":
        width = k.pick(2, 4, 8, 16, 32, k.target.wave)
        return k.compare("eq", k.op("and", k.pick(k.lane(), k.work_item()), width - 1), 0)
    if kind == "bound":
        return k.compare("ult", k.work_item(), k.op("and", k.uniform(I32), 127))
    if kind == "value" and value.is_defined:
        word = k.reinterpret(value, I32)
    else:
        word = k.uniform(I32) if kind == "uniform" else k.varying(I32)
    return k.compare("ne", k.op("and", word, k.pick(1, 3)), 0)


def straight(k, step, value):
    return step(value)


def under_branch(k, step, value):
    then, join, origin = k.fresh("then"), k.fresh("join"), k.block
    k.branch(pick_condition(k, value), then, join)
    k.start(then)
    result, end = step(value), k.block
    is_stored = k.chance(0.5)
    if is_stored:
        k.store(result)
    k.jump(join)
    k.start(join)
    if is_stored:
        return k.varying(value.type)
    skipped = value if value.type == result.type and k.chance(0.5) else k.operand(result.type)
    return k.phi((result, end), (skipped, origin))


def in_both_arms(k, step, value):
    then, other, join = k.fresh("then"), k.fresh("else"), k.fresh("join")
    k.branch(pick_condition(k, value), then, other)
    k.start(then)
    first = step(value), k.block
    k.jump(join)
    k.start(other)
    second = k.reinterpret(k.pick(step, lambda x: use_once(k, x))(value), first[0].type), k.block
    k.jump(join)
    k.start(join)
    return k.phi(first, second)


def before_and_under_branch(k, step, value):
    k.store(step(value))
    return under_branch(k, step, value)


def after_early_exit(k, step, value):
    leave, stay = k.fresh("leave"), k.fresh("stay")
    k.branch(pick_condition(k, value), stay, leave)
    k.start(leave)
    k.lines.append("  ret void")
    k.start(stay)
    return step(value)


def in_loop(k, step, value):
    """One to four turns. The step gets the value of the turn before, or the same in each."""
    loop, latch, done, origin = k.fresh("loop"), k.fresh("latch"), k.fresh("done"), k.block
    last = k.op("and", k.pick(k.varying, k.varying, k.uniform)(I32), 3)
    next_turn, next_value = Value(I32, k.fresh("%turn")), Value(value.type, k.fresh("%next"), False)
    k.jump(loop)
    k.start(loop)
    turn = k.phi((constant(I32, 0), origin), (next_turn, latch))
    carried = k.phi((value, origin), (next_value, latch))
    result = step(carried if k.chance(0.35) else value)
    if k.chance(0.5):
        k.store(result)
    if k.chance(0.3):
        k.branch(k.compare("ne", turn, k.op("and", k.varying(I32), 3)), latch, done)
    else:
        k.jump(latch)
    k.start(latch)
    bits = integer(value.type.bits)
    mixed = k.op("add", k.reinterpret(carried, bits), k.reinterpret(result, bits))
    k.lines += [f"  {next_value.name} = bitcast {mixed} to {value.type}",
                f"  {next_turn.name} = add {turn}, 1"]
    k.branch(k.compare("ult", turn, last), loop, done)
    k.start(done)
    k.store(carried)
    return result


FLOWS = [under_branch, under_branch, under_branch, in_both_arms, before_and_under_branch,
         after_early_exit, in_loop, in_loop]


def with_flow(k, step, probability):
    flow = k.pick(*FLOWS) if k.chance(probability) else straight
    return lambda value: flow(k, step, value)


def pick_source(k, type):
    kind, = k.random.choices([k.varying, k.uniform, k.literal], [14, 5, 1])
    return use_once(k, kind(type)) if k.chance(0.15) else kind(type)


def pick_type(k):
    return k.random.choices(list(TYPES), list(TYPES.values()))[0]


def fusion(k):
    """Few moves of the general kind fuse, so each kernel also has some that nothing holds back."""
    source = pick_source(k, I32 if k.chance(0.5) else pick_type(k))
    moved = fusible_move(k, source)
    results = [use_once(k, moved)]
    if k.chance(0.5 if moved.type.bits == 64 else 0.2):
        # The back end treats a move that is part of a wider value in a way of its own.
        other = k.pick(moved, k.operand(moved.type))
        results.append(k.vector(moved, other) if moved.type in (I32, FLOAT) else moved)
    for result in results[::k.pick(1, -1)]:
        k.store(result)


def generate_kernel(seed, target):
    """The text of the function @k`seed`."""
    k = Builder(seed, target)
    for _ in range(k.pick(0, 1, 2, 3)):
        fusion(k)
    value = None
    for _ in range(k.pick(1, 1, 1, 1, 2)):
        move = with_flow(k, pick_move(k), 0.2)
        users = with_flow(k, lambda moved: use(k, moved), 0.35)
        source = value if value and k.chance(0.6) else pick_source(k, pick_type(k))
        value = with_flow(k, lambda x: users(move(x)), 0.15)(source)
        k.store(value)
    return k.text(f"k{seed}")
