/* Whole reductions and scans over shuffles, now and then with one flaw. */
#include "shapes/shapes.h"

typedef struct Ladder {
    Type type;
    const char *operation; /* an instruction with its flags, or the start of a call */
    const char *identity;
    unsigned width;
    Value lane;
    bool splits; /* 64-bit sums add their two words one after the other */
} Ladder;

static void choose_operation(Generator *g, Ladder *ladder)
{
    Type type = ladder->type;
    ladder->identity = "zeroinitializer";
    if (chance(g, 35))
        ladder->operation = holds_floats(type)
                                ? spell(g,
                                        "call {||nnan|nnan nsz} %t "
                                        "@llvm.{minnum|maxnum|minnum|maxnum|minimum|maximum}",
                                        type)
                                : spell(g, "call %t @llvm.{smin|smax|umin|umax}", type);
    else if (holds_floats(type))
        ladder->operation =
            spell(g, "{fadd|fadd|fadd|fadd|fmul} {||contract|reassoc|reassoc nsz|nnan ninf}");
    else
        ladder->operation = spell(g, "{add|add|add|add nsw|add nuw|and|or|xor|mul|sub}");
    if (is_vector(type))
        return;
    if (holds_floats(type) && chance(g, 50))
        ladder->identity = "-0.0";
    else if (holds_integers(type) && chance(g, 25))
        ladder->identity = spell(g, "{1|-1|-1}");
}

static Ladder plan_ladder(Generator *g)
{
    Ladder ladder = {
        .type = PICK(g, I32, I32, I32, I32, FLOAT, FLOAT, FLOAT, I64, I64, DOUBLE, I8, I16, HALF)};
    if (bits_of(ladder.type) <= 32 && bits_of(ladder.type) >= 16 && chance(g, 10))
        ladder.type = vector_of(ladder.type, 2);
    choose_operation(g, &ladder);
    ladder.width = group_width(g);
    ladder.lane = lane_id(g);
    ladder.splits = ladder.type == I64 && chance(g, 50);
    return ladder;
}

static Value apply(Generator *g, const Ladder *ladder, Value own, Value other)
{
    Ladder step = *ladder;
    if (chance(g, 2))
        choose_operation(g, &step);
    if (chance(g, 2))
        observe(g, chance(g, 50) ? own : other);
    bool swapped = chance(g, 40);
    return emit(g, step.type, step.operation[0] == 'c' ? "%s(%V, %V)" : "%s %V, %v", step.operation,
                swapped ? other : own, swapped ? own : other);
}

/* One step, with the partner's value from `index`. */
static Value climb(Generator *g, const Ladder *ladder, Value value, Value index)
{
    if (!ladder->splits)
        return apply(g, ladder, value, shuffle_from(g, value, index));
    Value low = shuffle_from(g, emit(g, I32, "trunc %V to i32", value), index);
    Value high = emit(g, I32, "trunc %V to i32", emit(g, I64, "lshr %V, 32", value));
    high = emit(g, I64, "zext %V to i64", shuffle_from(g, high, index));
    high = emit(g, I64, "shl {|nuw} %V, 32", high);
    low = emit(g, I64, "{zext|zext|zext|zext|sext} %V to i64", low);
    if (chance(g, 30))
        return apply(g, ladder, apply(g, ladder, value, high), low);
    return apply(g, ladder, apply(g, ladder, value, low), high);
}

static unsigned perhaps_wrong(Generator *g, unsigned distance)
{
    return chance(g, 98) ? distance : PICK(g, distance + 1, distance * 2, 1);
}

static void use_total(Generator *g, const Ladder *ladder, Value total, unsigned holder)
{
    unsigned form = below(g, 10);
    if (form < 3) {
        Value place = chance(g, 60) ? emit(g, I32, "and %V, %u", ladder->lane, ladder->width - 1)
                                    : ladder->lane;
        Branch branch = begin_if(g, emit(g, I1, "icmp eq %V, %u", place, holder));
        observe(g, total);
        end_if(g, &branch);
    } else if (form < 5) {
        Value source = hip_lane_index(g, ladder->lane, number(g, I32, holder), ladder->width);
        observe(g, shuffle_from(g, total, source));
    } else if (form < 7) {
        use_in_some_lanes(g, total);
    } else {
        observe(g, total);
    }
}

/* The checker makes sums exact in any order only for the program's own inputs. */
static Value first_rung(Generator *g, const Ladder *ladder)
{
    return holds_floats(ladder->type) ? input_value(g, ladder->type) : any_value(g, ladder->type);
}

/* LLVM sinks the last operation to where its result is used. */
static void finish_in_a_branch(Generator *g, const Ladder *ladder, Value value, Value index)
{
    Value other = shuffle_from(g, value, index);
    Branch branch =
        begin_if(g, chance(g, 70) ? emit(g, I1, "icmp eq %V, 0", ladder->lane) : any_condition(g));
    observe(g, apply(g, ladder, value, other));
    end_if(g, &branch);
}

/* With the moves spelled out, as AMD's libraries do. */
static void reduce_by_dpp(Generator *g, const Ladder *ladder)
{
    static const unsigned butterfly[] = {0xB1, 0x4E, 0x141, 0x140};
    static const unsigned rotations[] = {0xB1, 0x4E, 0x124, 0x128};
    static const unsigned shifts[] = {0x111, 0x112, 0x114, 0x118};
    const unsigned *controls = chance(g, 40) ? shifts : chance(g, 50) ? butterfly : rotations;
    const char *old = spell(g, "{poison|undef|zeroinitializer|%s}", ladder->identity);
    bool bounded = chance(g, 50);
    Value value = first_rung(g, ladder);
    for (unsigned i = 0; 1u << i < ladder->width && i < 5; i++) {
        Value moved = i < 4 ? emit_amdgcn(g, value.type,
                                          "update.dpp(%t %s, %V, i32 %u, i32 15, i32 15, i1 %u)",
                                          value.type, old, value, controls[i], bounded)
                            : reinterpret(g,
                                          emit_amdgcn(g, I32, "ds.swizzle(%V, i32 {16415|480})",
                                                      reinterpret(g, value, I32)),
                                          value.type);
        value = apply(g, ladder, value, moved);
    }
    use_total(g, ladder, value, ladder->width - 1);
}

void shape_reduction(Generator *g)
{
    Ladder ladder = plan_ladder(g);
    if (bits_of(ladder.type) == 32 && !is_vector(ladder.type) && chance(g, 15)) {
        reduce_by_dpp(g, &ladder);
        return;
    }
    Value value = first_rung(g, &ladder);
    bool butterfly = chance(g, 50);
    bool rising = chance(g, 40);
    for (unsigned step = 1; step < ladder.width; step *= 2) {
        unsigned distance = perhaps_wrong(g, rising ? step : ladder.width / 2 / step);
        Value index =
            (butterfly ? hip_xor_index : hip_down_index)(g, ladder.lane, distance, ladder.width);
        if (step * 2 >= ladder.width && chance(g, 15)) {
            finish_in_a_branch(g, &ladder, value, index);
            return;
        }
        Value sum = climb(g, &ladder, value, index);
        value = chance(g, 96)
                    ? sum
                    : emit(g, sum.type, "select %V, %V, %V", lane_condition(g), value, sum);
        if (chance(g, 10))
            perhaps_interrupt(g);
    }
    use_total(g, &ladder, value, 0);
}

static Value scan_step(Generator *g, const Ladder *ladder, Value value, unsigned distance,
                       unsigned form)
{
    Type type = ladder->type;
    Value lower = shuffle_from(g, value, hip_up_index(g, ladder->lane, distance, ladder->width));
    Value place = emit(g, I32, "and %V, %u", ladder->lane, ladder->width - 1);
    Value reaches =
        emit(g, I1, "icmp %s %V, %u", form == 3 ? "ult" : "uge", place, perhaps_wrong(g, distance));
    if (form == 3)
        return emit(g, type, "select %V, %V, %V", reaches, value, apply(g, ladder, value, lower));
    if (form == 0)
        return apply(g, ladder, value,
                     emit(g, type, "select %V, %V, %t %s", reaches, lower, type, ladder->identity));
    if (form == 1)
        return emit(g, type, "select %s %V, %V, %V", holds_floats(type) ? "$flags" : "", reaches,
                    apply(g, ladder, value, lower), value);
    Branch branch = begin_if(g, reaches);
    Value sum = apply(g, ladder, value, lower);
    end_if(g, &branch);
    return join(g, &branch, sum, value);
}

void shape_scan(Generator *g)
{
    Ladder ladder = plan_ladder(g);
    Value value = first_rung(g, &ladder);
    unsigned form = PICK(g, 0, 0, 1, 1, 2, 3);
    for (unsigned distance = 1; distance < ladder.width; distance *= 2)
        value = scan_step(g, &ladder, value, perhaps_wrong(g, distance), form);
    if (chance(g, 20))
        value = shuffle_from(g, value, hip_up_index(g, ladder.lane, 1, ladder.width));
    if (chance(g, 60))
        observe(g, value);
    else
        use_total(g, &ladder, value, ladder.width - 1);
}
