/* Lane ids and lane maps. */
#include "generator/lanes.h"

#include "generator/control.h"
#include "generator/operands.h"

Value lane_id(Generator *g)
{
    bool has_thread_ids = g->stage == STAGE_KERNEL || g->stage == STAGE_FUNCTION;
    if (has_thread_ids && chance(g, 20)) {
        Value thread = emit_amdgcn(g, I32, chance(g, 95) ? "workitem.id.x()" : "workitem.id.y()");
        return chance(g, 20) ? thread : emit(g, I32, "and %V, %u", thread, g->target.wave_size - 1);
    }
    if (g->stage != STAGE_KERNEL && chance(g, 40))
        return thread_slot(g);
    const char *mask = chance(g, 96) ? "-1" : "{$const(i32)|$uniform(i32)}";
    Value low =
        emit_amdgcn(g, I32, "mbcnt.lo(i32 %s, i32 %s)", mask, chance(g, 96) ? "0" : "{1|32}");
    if (chance(g, g->target.wave_size == 32 ? 50 : 5))
        return low;
    return emit_amdgcn(g, I32, "mbcnt.hi(i32 %s, %V)", chance(g, 97) ? "-1" : "$const(i32)", low);
}

unsigned group_width(Generator *g)
{
    unsigned size = g->target.wave_size;
    return PICK(g, 2, 4, 8, 16, 16, 32, size, size, size);
}

Value lane_condition(Generator *g)
{
    Value lane = lane_id(g);
    unsigned width = group_width(g);
    if (chance(g, 10) && llvm_has(INTR_INVERSE_BALLOT)) {
        uint64_t lanes = chance(g, 50) ? random_word(g) : low_bits(width / 2) << below(g, 17);
        return emit_amdgcn(g, I1, "inverse.ballot(%V)",
                           number(g, integer_of_size(g->target.wave_size), lanes));
    }
    if (chance(g, 15))
        return emit(g, I1, "icmp {eq|ne} %V, 0", emit(g, I32, "and %V, %u", lane, width / 2));
    if (chance(g, 55))
        lane = emit(g, I32, "and %V, %u", lane, width - 1);
    if (chance(g, 50))
        return emit(g, I1, "icmp {eq|eq|eq|ne} %V, {0|0|%u|%u}", lane, width - 1, below(g, width));
    return emit(g, I1, "icmp {ult|slt|uge} %V, {%u|%u}", lane, width / 2, between(g, 1, width - 1));
}

static Value group_start(Generator *g, Value lane, unsigned width)
{
    return emit(g, I32, "and %V, -%u", lane, width);
}

Value hip_xor_index(Generator *g, Value lane, unsigned mask, unsigned width)
{
    Value partner = emit(g, I32, "xor %V, %u", lane, mask);
    if (chance(g, 30))
        return partner;
    Value end = emit(g, I32, "add {|nsw} %V, %u", group_start(g, lane, width), width);
    Value inside = emit(g, I1, "icmp slt %V, %v", partner, end);
    return emit(g, I32, "select %V, %V, %V", inside, partner, lane);
}

Value hip_up_index(Generator *g, Value lane, unsigned distance, unsigned width)
{
    Value lower = emit(g, I32, "{sub %V, %u|add nsw %V, -%u}", lane, distance, lane, distance);
    Value outside = emit(g, I1, "icmp slt %V, %v", lower, group_start(g, lane, width));
    return emit(g, I32, "select %V, %V, %V", outside, lane, lower);
}

Value hip_down_index(Generator *g, Value lane, unsigned distance, unsigned width)
{
    Value place = emit(g, I32, "and %V, %u", lane, width - 1);
    Value inside =
        emit(g, I1, "icmp ult %V, %u", emit(g, I32, "add %V, %u", place, distance), width);
    if (chance(g, 50))
        return emit(g, I32, "add %V, %v",
                    emit(g, I32, "select %V, i32 %u, i32 0", inside, distance), lane);
    return emit(g, I32, "select %V, %V, %V", inside, emit(g, I32, "add %V, %u", lane, distance),
                lane);
}

Value hip_lane_index(Generator *g, Value lane, Value source, unsigned width)
{
    Value place = emit(g, I32, "and %V, %u", source, width - 1);
    return emit(g, I32, "{or|or disjoint|add} %V, %v", group_start(g, lane, width), place);
}

/* Any map that repeats in groups of 4, 8 or 16, from a table of four bits an entry. */
static Value table_index(Generator *g, Value lane)
{
    unsigned width = PICK(g, 4, 8, 16);
    Value shift = emit(g, I32, "shl %V, 2", emit(g, I32, "and %V, %u", lane, width - 1));
    Value wide = emit(g, I64, "zext %V to i64", shift);
    Value entry = emit(g, I64, "lshr i64 %w, %v", random_word(g), wide);
    Value index = hip_lane_index(g, lane, emit(g, I32, "trunc %V to i32", entry), width);
    return chance(g, 25) ? emit(g, I32, "xor %V, {16|16|32}", index) : index;
}

static Value narrow_arithmetic(Generator *g, Value index)
{
    Type type = PICK(g, I8, I16, I64);
    Value cast = emit(g, type, "%s %V to %t", type == I64 ? "{sext|zext}" : "trunc", index, type);
    cast = emit(g, type, "{add|sub|mul|xor} %V, $const(%t)", cast, type);
    return emit(g, I32, "%s %V to i32", type == I64 ? "trunc" : "{sext|zext}", cast);
}

static Value count_or_move_bits(Generator *g, Value left, Value right)
{
    switch (below(g, 6)) {
    case 0:
        return emit(g, I32, "call i32 @llvm.{abs|cttz|ctlz}(%V, i1 false)", left);
    case 1:
        return emit(g, I32, "call i32 @llvm.{fshl|fshr}(%V, %V, i32 {0|3|29|32|%v})", left, right,
                    right);
    case 2:
        return emit_amdgcn(g, I32, "{u|s}bfe(%V, i32 {0|1|2|30}, i32 {0|2|4|5})", left);
    case 3:
        return emit(g, I32, "{shl|lshr|ashr} i32 $const(i32), %v",
                    emit(g, I32, "and %V, 31", left));
    case 4:
        return emit(g, I32, "call i32 @llvm.ctpop(%V)", left);
    default:
        return emit(g, I32, "lshr %V, {24|26|28}",
                    emit(g, I32, "call i32 @llvm.{bitreverse|bswap}(%V)", left));
    }
}

static Value lane_expression(Generator *g, Value lane, unsigned depth)
{
    if (depth == 0)
        return lane;
    Value left = lane_expression(g, lane, depth - 1);
    Value right = chance(g, 30) ? lane_expression(g, lane, depth - 1)
                                : number(g, I32, below(g, chance(g, 50) ? 17 : 70));
    switch (below(g, 14)) {
    case 0:
        return emit(g, I32, "{shl|lshr|ashr} %V, {1|2|3|4|5}", left);
    case 1:
        return emit(g, I32, "{udiv|urem|sdiv|srem} %V, {2|3|4|7|16|32}", left);
    case 2:
        return emit(
            g, I32,
            "call i32 @llvm.{umin|umax|smin|smax|usub.sat|uadd.sat|ssub.sat|sadd.sat}(%V, %V)",
            left, right);
    case 3:
        return emit(g, I32, "select %V, %V, %V", lane_condition(g), left, right);
    case 4:
        return narrow_arithmetic(g, left);
    case 5:
        return count_or_move_bits(g, left, right);
    case 6: {
        Value test =
            emit(g, I1, "icmp {eq|ne|ugt|uge|ult|ule|sgt|sge|slt|sle} %V, %v", left, right);
        return emit(g, I32, "{select %V, %V, %V|zext %V to i32|sext %V to i32}", test, lane, right,
                    test, test);
    }
    case 7:
        right = emit(g, I32, "{sub|lshr} %V, 1", emit_amdgcn(g, I32, "wavefrontsize()"));
        return emit(g, I32, "{and|xor|urem} %V, %v", left, right);
    default:
        return emit(g, I32, "{add|sub|xor|xor|and|or|mul} %V, %v", left, right);
    }
}

static Value make_lane_index(Generator *g, Type type)
{
    (void)type;
    return any_lane_index(g);
}

static Value two_maps(Generator *g)
{
    if (chance(g, 40))
        return either(g, I32, make_lane_index);
    Value first = any_lane_index(g);
    if (chance(g, 70)) {
        Value second = any_lane_index(g);
        return emit(g, I32, "select %V, %V, %V", lane_condition(g), first, second);
    }
    Branch branch = begin_if(g, lane_condition(g));
    Value second = any_lane_index(g);
    end_if(g, &branch);
    return join(g, &branch, second, first);
}

Value any_lane_index(Generator *g)
{
    Value lane = lane_id(g);
    unsigned width = group_width(g);
    unsigned step = chance(g, 60) ? 1u << below(g, bit_length(width) - 1) : below(g, width + 2);
    switch (below(g, is_crowded(g) ? 12 : 19)) {
    case 0:
    case 1:
        return hip_xor_index(g, lane, step, width);
    case 2:
        return hip_up_index(g, lane, step, width);
    case 3:
        return hip_down_index(g, lane, step, width);
    case 4:
        return hip_lane_index(g, lane, number(g, I32, PICK(g, 0, width - 1, step)), width);
    case 5:
        return hip_lane_index(g, lane, emit(g, I32, "{add|sub} %V, %u", lane, step), width);
    case 6:
        return emit(g, I32, "xor %V, {0|3|7|15|16|31|32|48|63}", lane);
    case 7:
        return emit(g, I32, "{add|sub} %V, %u", lane, step);
    case 8:
        return uniform_value(g, I32);
    case 9:
        return hip_lane_index(g, lane, operand_from(g, I32, "{$uniform(i32)|$input(i32)}"), width);
    case 10:
        if (chance(g, 40))
            lane = chance(g, 50) ? table_index(g, lane) : lane_expression(g, lane, 1);
        return emit(g, I32, "xor %V, %v", lane,
                    emit(g, I32, "and i32 {$uniform(i32)|$input(i32)}, {3|15|15|16|31}"));
    case 11:
    case 12:
        return table_index(g, lane);
    case 13:
    case 14:
        return two_maps(g);
    default:
        return lane_expression(g, lane, between(g, 1, 3));
    }
}
