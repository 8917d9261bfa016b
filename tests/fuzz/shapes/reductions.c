/* Whole reductions and scans over shuffles, now and then with one flaw. */
#include "shapes/shapes.h"

typedef struct Ladder {
    Type type;
    const char *operation; /* an instruction with its flags, or the start of a call */
    const char *identity;
    unsigned width;
    Value lane;
} Ladder;

static void choose_operation(Generator *g, Ladder *ladder)
{
    Type type = ladder->type;
    ladder->identity = "zeroinitializer";
    if (chance(g, 35))
        ladder->operation =
            holds_floats(type)
                ? spell(g, "call {||nnan|nnan nsz} %t @llvm.{minnum|maxnum|minnum|maxnum|maximum}",
                        type)
                : spell(g, "call %t @llvm.{smin|smax|umin|umax}", type);
    else if (holds_floats(type))
        ladder->operation = spell(g, "fadd {||contract|reassoc|reassoc nsz}");
    else
        ladder->operation = spell(g, "{add|add|add|add nsw|add nuw|and|or|xor|mul|sub}");
    if (holds_floats(type) && chance(g, 50))
        ladder->identity = "-0.0";
}

static Ladder plan_ladder(Generator *g)
{
    Ladder ladder = {.type =
                         PICK(g, I32, I32, I32, I32, FLOAT, FLOAT, FLOAT, I64, DOUBLE, I16, HALF)};
    choose_operation(g, &ladder);
    ladder.width = group_width(g);
    ladder.lane = lane_id(g);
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

void shape_reduction(Generator *g)
{
    Ladder ladder = plan_ladder(g);
    Value value = first_rung(g, &ladder);
    bool butterfly = chance(g, 50);
    bool rising = chance(g, 40);
    for (unsigned step = 1; step < ladder.width; step *= 2) {
        unsigned distance = perhaps_wrong(g, rising ? step : ladder.width / 2 / step);
        Value index =
            (butterfly ? hip_xor_index : hip_down_index)(g, ladder.lane, distance, ladder.width);
        value = apply(g, &ladder, value, shuffle_from(g, value, index));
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
    Value reaches = emit(g, I1, "icmp uge %V, %u", place, perhaps_wrong(g, distance));
    if (form == 0)
        return apply(g, ladder, value,
                     emit(g, type, "select %V, %V, %t %s", reaches, lower, type, ladder->identity));
    if (form == 1)
        return emit(g, type, "select %V, %V, %V", reaches, apply(g, ladder, value, lower), value);
    Branch branch = begin_if(g, reaches);
    Value sum = apply(g, ladder, value, lower);
    end_if(g, &branch);
    return join(g, &branch, sum, value);
}

void shape_scan(Generator *g)
{
    Ladder ladder = plan_ladder(g);
    Value value = first_rung(g, &ladder);
    unsigned form = PICK(g, 0, 0, 1, 1, 2);
    for (unsigned distance = 1; distance < ladder.width; distance *= 2)
        value = scan_step(g, &ladder, value, perhaps_wrong(g, distance), form);
    if (chance(g, 20))
        value = shuffle_from(g, value, hip_up_index(g, ladder.lane, 1, ladder.width));
    if (chance(g, 60))
        observe(g, value);
    else
        use_total(g, &ladder, value, ladder.width - 1);
}
