/* Shuffles by a computed index, and those with the map in the instruction. */
#include "shapes/shapes.h"

static Value byte_address(Generator *g, Value index)
{
    Value address = emit(g, I32, "{shl %V, 2|shl %V, 2|mul %V, 4}", index, index, index);
    return chance(g, 12) ? emit(g, I32, "{or|add|and} %V, {1|3|128|252|256|124}", address)
                         : address;
}

static Value permute_word(Generator *g, Value word, Value address)
{
    return emit_amdgcn(g, I32, "ds.bpermute(%V, %V)", address, word);
}

/* Usually the value itself; else an operation on it that may or may not keep the bits that count.
 */
static Value disturb(Generator *g, Value value)
{
    if (chance(g, 96))
        return value;
    return emit(g, value.type,
                "{{and|or|add} %V, {65535|32767|-65536|-2|4294967295|2147483648}|{shl|lshr|ashr} "
                "%V, {1|16}}",
                value, value);
}

/* In words, as HIP's headers do it. */
static Value permute(Generator *g, Value value, Value address)
{
    unsigned bits = bits_of(value.type);
    if (bits > 64 || (bits == 64 && !holds_pointers(value.type) && chance(g, 50))) {
        Value words = reinterpret(g, value, vector_of(I32, bits / 32));
        Value moved[4];
        for (unsigned i = 0; i < bits / 32; i++)
            moved[i] = permute_word(g, element_at(g, words, i), address);
        return reinterpret(g, gather_elements(g, moved, bits / 32), value.type);
    }
    Value integer = reinterpret(g, value, integer_of_size(bits));
    if (bits == 32)
        return reinterpret(g, permute_word(g, integer, address), value.type);
    if (bits < 32) {
        Value word =
            permute_word(g, disturb(g, emit(g, I32, "{zext|sext} %V to i32", integer)), address);
        word = disturb(g, word);
        return reinterpret(g, emit(g, integer.type, "trunc %V to %t", word, integer.type),
                           value.type);
    }
    Value low = permute_word(g, emit(g, I32, "trunc %V to i32", integer), address);
    Value high = emit(g, I32, "trunc %V to i32", emit(g, I64, "lshr %V, 32", integer));
    high =
        emit(g, I64, "shl %V, 32", emit(g, I64, "zext %V to i64", permute_word(g, high, address)));
    low = disturb(g, emit(g, I64, "zext %V to i64", low));
    return reinterpret(g, emit(g, I64, "{or|or disjoint|add} %V, %v", disturb(g, high), low),
                       value.type);
}

Value shuffle_from(Generator *g, Value value, Value index)
{
    if (chance(g, bits_of(value.type) == 32 ? 20 : 5) && llvm_has(INTR_WAVE_SHUFFLE))
        return emit_amdgcn(g, value.type, "wave.shuffle(%V, %V)", value, index);
    return permute(g, value, byte_address(g, index));
}

/* What the back end can fuse a move into. */
static Value combine(Generator *g, Value value)
{
    Type type = value.type;
    if (holds_pointers(type))
        return value;
    if (chance(g, 35))
        return emit(g, type, "call %s %t @llvm.%s(%V, %t $any(%t))",
                    holds_floats(type) ? "$flags" : "", type,
                    holds_floats(type) ? "{minnum|maxnum}" : "{smin|smax|umin|umax}", value, type,
                    type);
    return emit(g, type, "%s %t {%v, $any(%t)|$any(%t), %v}",
                holds_floats(type) ? "{fadd|fmul|fsub} $flags" : "{add|sub|and|or|xor}", type,
                value, type, type, value);
}

/* Users that need a word in lanes where their own result goes unused. */
static Value demand_in_all_lanes(Generator *g, Value word)
{
    switch (below(g, 5)) {
    case 0:
        return emit(g, I32, "udiv i32 $input(i32), %v", emit(g, I32, "or %V, 1", word));
    case 1:
        return emit(g, I32, "call {noundef i32 @llvm.ctpop(%V)|i32 @llvm.ctpop(i32 noundef %v)}",
                    word, word);
    case 2: {
        Value votes = emit_amdgcn(g, I64, "ballot(%V)", emit(g, I1, "trunc %V to i1", word));
        return element_at(g, reinterpret(g, votes, vector_of(I32, 2)), 0);
    }
    case 3:
        return shuffle_from(g, input_value(g, I32), word);
    default:
        return mix_with(g, word, any_value);
    }
}

void use_in_some_lanes(Generator *g, Value value)
{
    Type type = value.type;
    if (chance(g, 35))
        value = combine(g, value);
    if (type == I32 && target_has(&g->target, FEATURE_BPERMUTE) && !is_crowded(g) && chance(g, 12))
        value = demand_in_all_lanes(g, value);
    unsigned form = is_crowded(g) ? 0 : below(g, 12);
    if (form < 6) {
        publish(g, value);
    } else if (form < 8) {
        Value other = operand_from(g, type, "{$any(%t)|zeroinitializer}", type);
        use_in_some_lanes(g, emit(g, type, "select %V, {%V, %V|%V, %V}", lane_condition(g), value,
                                  other, other, value));
    } else if (form < 11) {
        Value outside = any_value(g, type);
        Branch branch = begin_if(g, lane_condition(g));
        if (chance(g, 25))
            begin_else(g, &branch);
        bool joins = branch.merge == branch.other && chance(g, 40);
        if (!joins)
            use_in_some_lanes(g, value);
        end_if(g, &branch);
        if (joins)
            use_in_some_lanes(g, join(g, &branch, value, outside));
    } else if (bits_of(type) % 32 == 0) {
        publish(g, emit_amdgcn(g, type, "{readfirstlane(%V)|readlane(%V, i32 {0|15|31|63})}", value,
                               value));
    }
    if (form >= 6 && chance(g, 12))
        use_in_some_lanes(g, value);
}

static unsigned dpp_control(Generator *g)
{
    for (;;) {
        unsigned amount = between(g, 1, 15);
        unsigned quad = below(g, 256);
        const struct {
            Features needs;
            unsigned control;
        } controls[] = {{0, quad},
                        {0, PICK(g, 0xE4, 0xB1, 0x4E, 0x140, 0x141)},
                        {0, 0x100 + amount},
                        {0, 0x110 + amount},
                        {0, 0x120 + amount},
                        {FEATURE_DPP_WAVE_SHIFTS, 0x130 + amount % 4 * 4},
                        {FEATURE_DPP_ROW_BCAST, 0x142 + amount % 2},
                        {FEATURE_DPP_ROW_SHARE, 0x150 + quad % 16},
                        {FEATURE_DPP_ROW_XMASK, 0x160 + quad % 16}};
        unsigned index = below(g, COUNT_OF(controls));
        if (target_has(&g->target, controls[index].needs))
            return controls[index].control;
    }
}

/* With its type and attributes. */
static const char *old_operand(Generator *g, Value source)
{
    return spell(
        g, "%t {poison|poison|undef|zeroinitializer|$const(%t)|%v|$any(%t)|noundef $input(%t)}",
        source.type, source.type, source, source.type, source.type);
}

static Value move_by_dpp(Generator *g, Value source)
{
    unsigned control = dpp_control(g);
    const char *masks =
        chance(g, 65) ? "i32 15, i32 15" : "i32 {15|10|12|5|1|0}, i32 {15|15|14|12|3|0}";
    if (source.type == I32 && chance(g, 25))
        return emit_amdgcn(g, I32, "mov.dpp(%V, i32 %u, %s, i1 {true|false})", source, control,
                           masks);
    return emit_amdgcn(g, source.type, "update.dpp(%s, %V, i32 %u, %s, i1 {true|false})",
                       old_operand(g, source), source, control, masks);
}

static unsigned swizzle_pattern(Generator *g)
{
    unsigned noise = below(g, 0x8000);
    switch (below(g, target_has(&g->target, FEATURE_SWIZZLE_ROTATE) ? 6 : 5)) {
    case 0:
        return 0x8000 | (noise & 0xFF);
    case 1:
        return noise;
    case 2: /* a broadcast in each group */
        return (noise & 0x3E0) | PICK(g, 0, 16, 24, 28);
    case 5:
        return 0xC000 | (noise & 0x7E0);
    default:
        return (noise & 0x7C00) | 31;
    }
}

static Value move_by_permlane(Generator *g, Value source)
{
    const char *old = old_operand(g, source);
    if (source.type == I32 && target_has(&g->target, FEATURE_PERMLANE16_VAR) && chance(g, 35))
        return emit_amdgcn(g, I32,
                           "permlane{|x}16.var(%s, %V, %V, i1 {true|false}, i1 {true|false})", old,
                           source, any_lane_index(g));
    return emit_amdgcn(
        g, source.type,
        "permlane{|x}16(%s, %V, {i32 1985229328, i32 4275878552|i32 -1, i32 -1|i32 0, i32 0|"
        "i32 1732584193, i32 4023233417|i32 $uniform(i32), i32 $uniform(i32)}, "
        "i1 {true|false|false}, i1 {true|false})",
        old, source);
}

static Value swap_rows(Generator *g, Value source)
{
    bool wide = target_has(&g->target, FEATURE_PERMLANE32_SWAP) && chance(g, 50);
    Value pair = emit(
        g, OTHER_TYPE,
        "call { i32, i32 } @llvm.amdgcn.permlane%u.swap(%V, i32 {%v|$i32}, i1 false, i1 false)",
        wide ? 32 : 16, source, source);
    return emit(g, I32, "extractvalue { i32, i32 } %v, {0|1}", pair);
}

static Value fixed_move(Generator *g, Value source)
{
    const Target *target = &g->target;
    unsigned form = below(g, 10);
    if (form < 5 && target_has(target, FEATURE_DPP))
        return move_by_dpp(g, source);
    if (form < 7 && target_has(target, FEATURE_PERMLANE16))
        return move_by_permlane(g, source);
    if (bits_of(source.type) != 32)
        return source;
    Value word = reinterpret(g, source, I32);
    if (form == 7 && target_has(target, FEATURE_DPP8))
        word = emit_amdgcn(g, I32, "mov.dpp8(%V, i32 {16434824|14570689|342391|%u})", word,
                           below(g, 1 << 24));
    else if (form == 6 && target_has(target, FEATURE_PERMLANE16_SWAP) &&
             llvm_has(INTR_PERMLANE16_SWAP))
        word = swap_rows(g, word);
    else
        word = emit_amdgcn(g, I32, "ds.swizzle(%V, i32 %u)", word, swizzle_pattern(g));
    return reinterpret(g, word, source.type);
}

static Value shuffle_source(Generator *g, Type type)
{
    return chance(g, 88)   ? any_value(g, type)
           : chance(g, 70) ? seemingly_uniform(g, type)
                           : odd_operand(g, type);
}

void shape_fixed_shuffle(Generator *g)
{
    Value value =
        fixed_move(g, shuffle_source(g, PICK(g, I32, I32, I32, I32, FLOAT, FLOAT, I64, DOUBLE)));
    while (chance(g, 20))
        value = fixed_move(g, value);
    use_in_some_lanes(g, value);
}

void shape_shuffle(Generator *g)
{
    Type type = chance(g, 70) ? PICK(g, I32, I32, FLOAT)
                              : PICK(g, I8, I16, HALF, I64, DOUBLE, GLOBAL_POINTER, LDS_POINTER,
                                     vector_of(HALF, 2), vector_of(FLOAT, 3));
    Value value = shuffle_source(g, type);
    Value index = any_lane_index(g);
    bool guarded = chance(g, 12);
    Branch branch = guarded ? begin_if(g, any_condition(g)) : (Branch){0};
    value = shuffle_from(g, value, index);
    if (chance(g, 15) && !is_crowded(g))
        value = shuffle_from(g, value, any_lane_index(g));
    else if (chance(g, 5) && bits_of(type) == 32)
        value = fixed_move(g, value);
    use_in_some_lanes(g, value);
    if (guarded)
        end_if(g, &branch);
}

/* Narrow values that could share one instruction, unless one waits for the other. */
void shape_shuffle_pair(Generator *g)
{
    Value address = byte_address(g, any_lane_index(g));
    Type type = PICK(g, I16, I16, HALF, I8);
    Value previous = any_value(g, type);
    for (unsigned count = PICK(g, 2, 2, 3, 4); count > 0; count--) {
        previous = permute(g, chance(g, 15) ? previous : any_value(g, type), address);
        use_in_some_lanes(g, previous);
        if (chance(g, 30))
            perhaps_interrupt(g);
        if (chance(g, 15))
            address = byte_address(g, any_lane_index(g));
    }
}

/* As graphics drivers write subgroup operations: inactive lanes get a neutral value and join in. */
void shape_whole_wave(Generator *g)
{
    Value value = emit_amdgcn(
        g, I32, "set.inactive(i32 {$input(i32)|$input(i32)|$uniform(i32)}, i32 {0|0|-1})");
    for (unsigned steps = between(g, 1, 3); steps > 0; steps--) {
        Value moved = chance(g, 70) ? emit_amdgcn(g, I32,
                                                  "update.dpp(i32 {0|-1|%v}, %V, i32 %u, i32 "
                                                  "{15|15|10}, i32 15, i1 {true|false})",
                                                  value, value, dpp_control(g))
                                    : emit_amdgcn(g, I32, "ds.swizzle(%V, i32 %u)", value,
                                                  swizzle_pattern(g));
        value = emit(g, I32, "{add|or|and} %V, %v", value, moved);
    }
    if (chance(g, 50))
        value = emit_amdgcn(g, I32, "readlane(%V, i32 {0|15|31})", value);
    use_in_some_lanes(g, emit_amdgcn(g, I32, "strict.wwm(%V)", value));
}
