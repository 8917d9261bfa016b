/* What whole waves compute together: flags, argmax, guarded sums and moves in a row. Now and then
 * each has one flaw. */
#include "shapes/shapes.h"

/* The steps of a reduction or scan, and who uses its result. */
typedef struct Network {
    Value lane;
    unsigned width;
    unsigned kind; /* butterfly, downwards or upwards */
    bool is_rising;
} Network;

enum {
    BUTTERFLY,
    DOWNWARDS,
    UPWARDS
};

/* These rewrites need every lane, which few programs would assume by chance. */
static void assume_full_waves(Generator *g)
{
    if (chance(g, 15))
        return;
    bool is_aligned = g->stage == STAGE_KERNEL && chance(g, 60);
    g->full_waves |= !is_aligned;
    add_line_once(&g->flags, is_aligned ? "--assume=wave-aligned" : "--assume=full-waves");
}

static Network plan_network(Generator *g, unsigned kind)
{
    assume_full_waves(g);
    unsigned size = g->target.wave_size;
    return (Network){lane_id(g), PICK(g, size, size, size, size / 2, group_width(g)), kind,
                     kind == UPWARDS || chance(g, 50)};
}

static unsigned distance_at(Generator *g, const Network *network, unsigned step)
{
    unsigned distance = network->is_rising ? step : network->width / 2 / step;
    return chance(g, 98) ? distance : PICK(g, distance + 1, distance * 2, 1);
}

static Value partner(Generator *g, const Network *network, unsigned distance)
{
    return (network->kind == BUTTERFLY ? hip_xor_index
            : network->kind == DOWNWARDS
                ? hip_down_index
                : hip_up_index)(g, network->lane, distance, network->width);
}

static Value place_in_group(Generator *g, const Network *network)
{
    return emit(g, I32, "and %V, %u", network->lane, network->width - 1);
}

static void use_results(Generator *g, const Network *network, const Value *results, unsigned count)
{
    bool leads = chance(g, network->kind == DOWNWARDS ? 85 : 25);
    Branch branch = {0};
    if (leads)
        branch = begin_if(g, emit(g, I1, "icmp eq %V, {0|0|0|0|0|1|%u}", place_in_group(g, network),
                                  network->width - 1));
    for (unsigned i = 0; i < count; i++)
        observe(g, results[i]);
    if (leads)
        end_if(g, &branch);
}

static Value combine(Generator *g, const char *operation, Value own, Value other)
{
    return emit(g, own.type, operation[0] == 'c' ? "%s(%V, %V)" : "%s %V, %v", operation, own,
                other);
}

static const char *integer_operation(Generator *g, Type type)
{
    return chance(g, 75) ? spell(g, "{add|add|add|add nsw|or|or|and|xor|mul}")
                         : spell(g, "call %t @llvm.{smin|smax|umin|umax}", type);
}

static Value flag_of(Generator *g, const Network *network, Type type)
{
    /* Conditions that hold in nearly no lane or in nearly all tell "any" from "all". */
    Value c = chance(g, 50)   ? emit(g, I1, "icmp {ult|ugt} i8 $input(i8), {3|252}")
              : chance(g, 80) ? any_condition(g)
                              : any_value(g, I1);
    if (holds_floats(type))
        return emit(g, type, "{uitofp %V to %t|select %V, %t {1.0|1.0|2.0}, %t {0.0|0.0|-0.0}}", c,
                    type, c, type, type);
    if (chance(g, 25) && bits_of(type) >= 32) {
        Value place = chance(g, 70) ? place_in_group(g, network) : network->lane;
        place = type == I32 ? place : emit(g, type, "zext %V to %t", place, type);
        return emit(g, type, "select %V, %V, %t 0", c,
                    emit(g, type, "shl %t {1|1|1|2}, %v", type, place), type);
    }
    if (chance(g, 20))
        return emit(g, type, "and %t $any(%t), {1|4|5}", type, type);
    return emit(g, type,
                "{zext %V to %t|sext %V to %t|select %V, %t $const(%t), %t {0|0|1}|"
                "select %V, %t 0, %t {1|-7}}",
                c, type, c, type, c, type, type, type, c, type, type);
}

void shape_flags(Generator *g)
{
    Network network = plan_network(g, below(g, 3));
    Type type = PICK(g, I32, I32, I32, I32, I64, I16, I8, FLOAT, HALF);
    const char *operation =
        holds_floats(type) ? spell(g, "{fadd|fadd|fmul}") : integer_operation(g, type);
    bool is_scan = network.kind == UPWARDS || (network.kind == DOWNWARDS && chance(g, 40));
    Value flag = flag_of(g, &network, type);
    Value value = flag;
    for (unsigned step = 1; step < network.width; step *= 2) {
        unsigned distance = distance_at(g, &network, step);
        Value sum =
            combine(g, operation, value, shuffle_from(g, value, partner(g, &network, distance)));
        if (!is_scan) {
            value = sum;
            continue;
        }
        Value place = place_in_group(g, &network);
        Value reaches = network.kind == UPWARDS
                            ? emit(g, I1, "icmp uge %V, %u", place, distance)
                            : emit(g, I1, "icmp ult %V, %u", place, network.width - distance);
        /* The last lane may store the sum before its select. */
        if (step * 2 >= network.width && chance(g, 30)) {
            Branch branch = begin_if(g, emit(g, I1, "icmp eq %V, {%u|%u|0}", place,
                                             network.width - 1, network.width - 1));
            observe(g, sum);
            end_if(g, &branch);
        }
        value = emit(g, type, "select %V, %V, %V", reaches, sum, value);
    }
    if (is_scan && holds_integers(type) && chance(g, 40))
        value = emit(g, type, "sub %V, %v", value, flag);
    if (is_scan)
        observe(g, value);
    else
        use_results(g, &network, &value, 1);
}

void shape_guarded_sum(Generator *g)
{
    Network network = plan_network(g, chance(g, 90) ? DOWNWARDS : BUTTERFLY);
    Type type = PICK(g, I32, I32, I64, FLOAT, FLOAT, DOUBLE);
    const char *operation = !holds_floats(type) ? integer_operation(g, type)
                            : chance(g, 70)
                                ? spell(g, "{fadd|fadd|fmul} {||nnan|nsz}")
                                : spell(g, "call {|nnan|nnan ninf} %t @llvm.maxnum", type);
    Value count = emit(g, I32,
                       "and i32 {$uniform(i32)|$uniform(i32)|$uniform(i32)|$input(i32)}, "
                       "{63|63|63|127|127|3}");
    Value key = chance(g, 70) ? place_in_group(g, &network) : network.lane;
    const char *test = spell(g, "{ult|ult|ult|slt|ule|ugt|ne}");
    Value value = input_value(g, type);
    bool has_twins = type == FLOAT && chance(g, 40);
    Value sent = has_twins ? reinterpret(g, value, I32) : value;
    bool selects_operand = holds_integers(type) && chance(g, 50);
    for (unsigned step = 1; step < network.width; step *= 2) {
        unsigned distance = distance_at(g, &network, step);
        Value other = shuffle_from(g, sent, partner(g, &network, distance));
        other = has_twins ? reinterpret(g, other, type) : other;
        Value place = emit(g, I32, "add %V, %u", key, distance + chance(g, 2));
        Value valid = emit(g, I1, "icmp %s %V, %v", chance(g, 98) ? test : "sle", place, count);
        if (selects_operand) {
            other = emit(g, type, "select %V, %V, %t 0", valid, other, type);
            sent = value = combine(g, operation, value, other);
            continue;
        }
        Value sum = combine(g, operation, value, other);
        value = emit(g, type, "select %s %V, %V, %V", holds_floats(type) ? "{||nnan}" : "", valid,
                     sum, value);
        sent = has_twins ? emit(g, I32, "select %V, %V, %V", valid, reinterpret(g, sum, I32), sent)
                         : value;
    }
    use_results(g, &network, &value, 1);
}

/* How each round of an argmax is written. */
typedef struct Rules {
    const char *compare;
    const char *better;
    const char *equal;
    const char *tie; /* the predicate on the indices, or "" */
    const char *extremum;
    bool branches;
} Rules;

static Rules choose_rules_of_contest(Generator *g, Type type)
{
    bool is_max = chance(g, 60);
    Rules rules = {"icmp", NULL, "eq", spell(g, "{||slt|slt|ult|sgt|ugt|sle}"), "", false};
    const char *kind = type == FLOAT ? spell(g, "{o|o|u}") : spell(g, "{s|u}");
    rules.better = spell(g, "%s%s%s", kind, is_max ? "g" : "l",
                         rules.tie[0] && chance(g, 95) ? "t" : "{t|t|e}");
    if (type == FLOAT) {
        rules.compare = spell(g, "fcmp {nnan|nnan|nnan|}");
        rules.equal = "oeq";
    }
    rules.branches = chance(g, 30);
    bool picks_max = is_max != chance(g, 3);
    if (chance(g, 40))
        rules.extremum = type == FLOAT
                             ? spell(g, "call {nnan nsz|nnan nsz|nnan|} float @llvm.%snum",
                                     picks_max ? "max" : "min")
                             : spell(g, "call i32 @llvm.%s%s", chance(g, 95) ? kind : "s",
                                     picks_max ? "max" : "min");
    return rules;
}

/* As clang leaves `a > b || (a == b && i < j)`. */
static void choose_by_branches(Generator *g, const Rules *rules, Value is_better,
                               const Value *other, Value pair[2])
{
    Value kept[] = {pair[0], pair[1]};
    Branch outer = begin_if(g, is_better);
    begin_else(g, &outer);
    if (rules->tie[0]) {
        Value ties = emit(g, I1, "%s %s %V, %v", rules->compare, rules->equal, pair[1], other[1]);
        Value precedes = emit(g, I1, "icmp %s %V, %v", rules->tie, other[0], pair[0]);
        Branch inner = begin_if(g, emit(g, I1, "select %V, %V, i1 false", ties, precedes));
        if (chance(g, 2))
            observe(g, pair[0]);
        end_if(g, &inner);
        for (unsigned i = 0; i < 2; i++)
            kept[i] = join(g, &inner, other[i], pair[i]);
    }
    end_if(g, &outer);
    for (unsigned i = 0; i < 2; i++)
        pair[i] = join(g, &outer, other[i], kept[i]);
}

static void play_round(Generator *g, const Rules *rules, Value index, Value pair[2])
{
    Value value = shuffle_from(g, pair[1], index);
    Value place = shuffle_from(g, pair[0], chance(g, 98) ? index : any_lane_index(g));
    Value takes = emit(g, I1, "%s %s %V, %v", rules->compare, rules->better, value, pair[1]);
    if (rules->branches) {
        choose_by_branches(g, rules, takes, (Value[]){place, value}, pair);
        return;
    }
    if (rules->tie[0]) {
        Value ties = emit(g, I1, "%s %s %V, %v", rules->compare, rules->equal, pair[1], value);
        Value precedes = emit(g, I1, "icmp %s %V, %v", rules->tie, place, pair[0]);
        ties = emit(g, I1, "{and %V, %v|select %V, %V, i1 false}", ties, precedes, ties, precedes);
        takes = emit(g, I1, "{or %V, %v|select %V, i1 true, %V}", takes, ties, takes, ties);
    }
    pair[0] = emit(g, I32, "select %V, %V, %V", takes, place, pair[0]);
    pair[1] = rules->extremum[0]
                  ? combine(g, rules->extremum, value, pair[1])
                  : emit(g, value.type, "select %s %V, %V, %V",
                         value.type == FLOAT ? "{nsz|nsz|nsz|}" : "", takes, value, pair[1]);
}

void shape_argmax(Generator *g)
{
    Network network = plan_network(g, below(g, 2));
    Type type = PICK(g, I32, I32, FLOAT);
    Rules rules = choose_rules_of_contest(g, type);
    /* Few different values make ties common. */
    Value value = emit(g, I32, "and i32 $input(i32), {3|7|-2147483645|-1}");
    if (type == FLOAT)
        value = chance(g, 50)   ? emit(g, FLOAT, "sitofp %V to float", value)
                : chance(g, 50) ? reinterpret(g, value, FLOAT)
                                : input_value(g, FLOAT);
    Value pair[] = {chance(g, 50) ? network.lane : input_value(g, I32), value};
    for (unsigned step = 1; step < network.width; step *= 2) {
        if (chance(g, 2))
            rules = choose_rules_of_contest(g, type);
        play_round(g, &rules, partner(g, &network, distance_at(g, &network, step)), pair);
    }
    use_results(g, &network, pair, between(g, 1, 2));
}

static Value dpp_move(Generator *g, Value old, Value source, unsigned control, unsigned banks)
{
    return emit_amdgcn(g, source.type,
                       "update.dpp(%V, %V, i32 %u, i32 {15|15|15|15|15|5}, i32 %u, i1 {0|0|0|1})",
                       old, source, control, banks);
}

/* As Triton writes xor 4 and xor 8, or any other move. */
static Value lowered_shuffle(Generator *g, Value x)
{
    unsigned distance = PICK(g, 4, 8);
    unsigned upper = chance(g, 90) ? (distance == 4 ? 10 : 12) : below(g, 16);
    if (chance(g, 45))
        return dpp_move(
            g, dpp_move(g, chance(g, 90) ? x : any_value(g, x.type), x, 0x110 + distance, upper), x,
            0x100 + distance, 15 - upper);
    if (x.type == I32 && chance(g, 25))
        return emit_amdgcn(g, I32, "ds.swizzle(%V, i32 {16415|8223|480})", x);
    if (chance(g, 15))
        return shuffle_from(g, x, any_lane_index(g));
    return dpp_move(g, chance(g, 70) ? x : odd_operand(g, x.type), x,
                    PICK(g, 0xB1, 0x4E, 0x140, 0x141, 0x111, 0x124, below(g, 256)), 15);
}

void shape_moves_in_a_row(Generator *g)
{
    assume_full_waves(g);
    Value value = input_value(g, PICK(g, I32, I32, I32, FLOAT, I64));
    const char *operation = holds_floats(value.type) ? "fadd" : integer_operation(g, value.type);
    unsigned combines = PICK(g, 0, 0, 50, 100);
    for (unsigned steps = between(g, 1, 4); steps > 0; steps--) {
        Value moved = lowered_shuffle(g, value);
        value = chance(g, combines) ? combine(g, operation, value, moved) : moved;
        if (chance(g, 5))
            observe(g, moved);
    }
    if (chance(g, 30))
        use_in_some_lanes(g, value);
    else
        observe(g, value);
}

void shape_flag_compare(Generator *g)
{
    Type type = PICK(g, I32, I32, I64, I8);
    Value flag = emit(g, type, "{zext|zext|zext|sext} i1 {$cond|$i1} to %t", type);
    Value other = chance(g, 70) ? emit(g, type, "and %t $any(%t), {1|1|1|3}", type, type)
                                : emit(g, type, "zext i1 $cond to %t", type);
    bool swaps = chance(g, 50);
    publish(g, emit(g, I1, "icmp {eq|ne|eq|ne|ult} %V, %v", swaps ? other : flag,
                    swaps ? flag : other));
}

void shape_launch_value(Generator *g)
{
    const char *axis = spell(g, "{x|y|z}");
    Value first = emit(g, I32, "call i32 @llvm.amdgcn.workgroup.id.%s()", axis);
    Branch branch = begin_if(g, any_condition(g));
    Value second = emit(g, I32, "call i32 @llvm.amdgcn.workgroup.id.{%s|%s|x}()", axis, axis);
    end_if(g, &branch);
    publish(g, join(g, &branch, second, first));
}
