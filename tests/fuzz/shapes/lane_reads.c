/* readlane, readfirstlane, writelane and permlane64, and the uniformity of their operands. */
#include "shapes/shapes.h"

static Type lane_type(Generator *g)
{
    return PICK(g, I32, I32, I32, I32, FLOAT, FLOAT, I16, HALF, I64, DOUBLE, GLOBAL_POINTER,
                LDS_POINTER, vector_of(I16, 2), vector_of(FLOAT, 2));
}

/* Uniform in each turn of a loop that lanes may leave at different times. */
static Value left_in_a_loop(Generator *g, Type type)
{
    Value first = uniform_value(g, type);
    Loop loop = begin_loop(g);
    Value phi = fresh_name(g, type);
    Value next = holds_pointers(type) ? emit(g, type, "getelementptr i8, %V, i32 4", phi)
                                      : emit(g, type, "%s %V, $uniform(%t)",
                                             holds_floats(type) ? "fadd" : "add", phi, type);
    if (chance(g, 40) && type != I1)
        next =
            emit_amdgcn(g, type, "readfirstlane(%V)", chance(g, 50) ? next : input_value(g, type));
    if (chance(g, 30) && type != I1)
        observe(g, emit_amdgcn(g, type, "readfirstlane(%V)", next));
    carry(g, &loop, phi, first, next);
    end_loop(g, &loop);
    return chance(g, 50) ? phi : next;
}

/* Memory that is read at a uniform address, which in private memory says nothing. */
static Value loaded_uniformly(Generator *g, Type type)
{
    if (holds_pointers(type) || type == I1)
        return uniform_value(g, type);
    if (chance(g, 50))
        return emit(g, type, "load {||volatile} %t, %V", type,
                    parameter(g, GLOBAL_POINTER, "scratch"));
    if (type == I32 && chance(g, 40))
        return emit(g, type, "atomicrmw add %V, i32 1 monotonic",
                    parameter(g, GLOBAL_POINTER, "scratch"));
    Value cell = fresh_name(g, PRIVATE_POINTER);
    add_line(&g->prologue, spell(g, "  %v = alloca %t, addrspace(5)", cell, type));
    emit_void(g, "store %V, %V", input_value(g, type), cell);
    if (chance(g, 30))
        cell = emit(g, FLAT_POINTER, "addrspacecast %V to ptr", cell);
    return emit(g, type, "load %t, %V", type, cell);
}

/* The result of a cross-lane operation on uniform values, which need not be uniform. */
static Value from_other_lanes(Generator *g)
{
    Type mask = integer_of_size(g->target.wave_size);
    switch (below(g, 7)) {
    case 6:
        return call_helper(g, uniform_value(g, I32));
    case 5:
        return reinterpret(g, emit_amdgcn(g, FLOAT, "{sin|rcp|fract}(float $uniform(float))"), I32);
    case 0: {
        Value votes = emit_amdgcn(g, mask, "ballot(i1 $cond)");
        return mask == I32 ? votes : emit(g, I32, "trunc %V to i32", votes);
    }
    case 1:
        return emit_amdgcn(g, I32, "writelane(i32 $uniform(i32), i32 {0|5}, i32 $uniform(i32))");
    case 2:
        return emit_amdgcn(g, I32, "ds.swizzle(i32 $uniform(i32), i32 {1055|32795})");
    case 3:
        return emit_amdgcn(g, I32, "mbcnt.lo(i32 $uniform(i32), i32 $uniform(i32))");
    default:
        return emit(g, I32, "{lshr i32 $lane, {4|5|6}|and i32 $slot, -{32|64}}");
    }
}

static Value step_uniformly(Generator *g, Value carried, void *context)
{
    (void)context;
    if (chance(g, 35))
        observe(g, emit_amdgcn(g, I32, "readfirstlane(%V)", carried));
    if (chance(g, 55))
        return carried;
    return emit(g, I32, "{add %V, %u|xor i32 $uniform(i32), 5}", carried, between(g, 1, 1000));
}

Value seemingly_uniform(Generator *g, Type type)
{
    if (type == I32 && !is_crowded(g) && chance(g, 25))
        return write_tangle(g, uniform_value(g, I32), step_uniformly, NULL);
    switch (is_crowded(g) ? 0 : below(g, 10)) {
    case 1:
    case 2:
        return either(g, type, seemingly_uniform);
    case 3:
    case 4:
        return left_in_a_loop(g, type);
    case 5:
        return loaded_uniformly(g, type);
    case 6:
        return type == I32 ? from_other_lanes(g) : any_constant(g, type);
    case 7:
        return elementwise(g, seemingly_uniform(g, type));
    default:
        return uniform_value(g, type);
    }
}

/* Uniform, as the hardware asks, and often with bits that it ignores. */
static Value lane_number(Generator *g)
{
    if (chance(g, 45))
        return operand_from(g, I32, "{0|0|1|15|31|32|33|63|64|95|-1}");
    Value index = uniform_value(g, I32);
    if (chance(g, 12)) {
        Type narrow = PICK(g, I1, I8, I16);
        index =
            emit(g, I32, "{zext|sext} %V to i32", emit(g, narrow, "trunc %V to %t", index, narrow));
    } else if (chance(g, 12)) {
        unsigned shift = PICK(g, 2, 24, 26, 27, 28);
        index = emit(g, I32, "{lshr|ashr} %V, {%u|%u|%u}", emit(g, I32, "shl %V, %u", index, shift),
                     shift, shift, shift - 1);
    } else if (chance(g, 12)) {
        Value test = emit(g, I1, "trunc i32 $uniform(i32) to i1");
        index = emit(g, I32, "select %V, %V, i32 {3|100}", test, lane_number(g));
    }
    while (chance(g, 50))
        index = emit(g, I32,
                     "{{and|and|or|xor|add|sub} %V, {31|63|32|64|15|127|-32|-64|96}|urem %V, "
                     "{32|64}|shl %V, {1|5|6}}",
                     index, index, index);
    return index;
}

static Value cast_to(Generator *g, Type type)
{
    if (type == I32)
        return emit(g, type,
                    "{bitcast float $float|bitcast <2 x half> $any(<2 x half>)|bitcast <4 x i8> "
                    "$any(<4 x i8>)|{zext|sext} {i1 $i1|i8 $i8|i16 $i16}|trunc i64 $i64|fptosi "
                    "float $float} to i32");
    if (type == FLOAT)
        return emit(
            g, type,
            "{bitcast i32 $i32|fpext half $half|fptrunc double $double|sitofp i32 $i32} to float");
    if (is_vector(type) || holds_pointers(type))
        return reinterpret(g, any_value(g, integer_of_size(bits_of(type))), type);
    if (holds_floats(type))
        return emit(g, type, "%s float $float to %t", type == HALF ? "fptrunc" : "fpext", type);
    return emit(g, type, "%s i32 $i32 to %t",
                type == I16 ? "trunc {|nuw}" : "{zext|sext|zext nneg}", type);
}

/* An operation that a lane read may move above. */
static Value hoistable(Generator *g, Type type)
{
    if (chance(g, 35) || holds_pointers(type))
        return cast_to(g, type);
    Value varying = chance(g, 25) ? hoistable(g, type) : any_value(g, type);
    Value steady = chance(g, 35) ? any_constant(g, type) : seemingly_uniform(g, type);
    if (holds_floats(type))
        return emit(g, type, "{fneg $flags %V|{fadd|fsub|fmul|fdiv} $flags {%V, %v|%V, %v}}",
                    varying, varying, steady, steady, varying);
    if (chance(g, 35) && !is_vector(type)) {
        /* No active lane divides by zero, but an inactive one may hold it. */
        Value odd = emit(g, type, "or %t $input(%t), 1", type, type);
        return emit(g, type,
                    "{{udiv|urem|sdiv|srem} %V, {3|7|-1|-2}|{udiv|urem} %t $uniform(%t), %v}",
                    varying, type, type, odd);
    }
    return emit(g, type, "{add|sub|mul|and|or|xor|add nsw|shl|lshr} {%V, %v|%V, %v}", varying,
                steady, steady, varying);
}

static Value read_lane(Generator *g, Value source)
{
    unsigned form = below(g, 10);
    if (form == 0 && target_has(&g->target, FEATURE_PERMLANE64))
        return emit_amdgcn(g, source.type, "permlane64(%V)", source);
    if (form == 1 && target_has(&g->target, FEATURE_BPERMUTE))
        return shuffle_from(g, source, chance(g, 50) ? any_lane_index(g) : input_value(g, I32));
    if (form < 6)
        return emit_amdgcn(g, source.type, "readfirstlane(%V)", source);
    return emit_amdgcn(g, source.type, "readlane(%V, %V)", source, lane_number(g));
}

void shape_lane_read(Generator *g)
{
    Type type = lane_type(g);
    unsigned roll = below(g, 10);
    Value source = roll < 4   ? seemingly_uniform(g, type)
                   : roll < 8 ? hoistable(g, type)
                   : roll < 9 ? read_lane(g, any_value(g, type))
                              : odd_operand(g, type);
    if (chance(g, 10))
        observe(g, source);
    if (chance(g, 20))
        perhaps_interrupt(g);
    if (chance(g, 80)) {
        publish(g, read_lane(g, source));
        return;
    }
    Branch branch = begin_if(g, any_condition(g));
    publish(g, read_lane(g, source));
    end_if(g, &branch);
}

void shape_vector_lane_read(Generator *g)
{
    Type element = PICK(g, I32, FLOAT, I16, HALF, I64);
    Type type = vector_of(element, bits_of(element) == 16 ? PICK(g, 2, 4, 8) : PICK(g, 2, 3, 4, 8));
    use_channels(g, emit_amdgcn(g, type, "readfirstlane(%t $any(%t))", type, type));
}

void shape_lane_write(Generator *g)
{
    Type type = PICK(g, I32, I32, FLOAT, I64);
    Value value = uniform_value(g, type);
    Value lane = lane_number(g);
    publish(g, emit_amdgcn(g, type, "writelane(%V, %V, %t $odd(%t))", value, lane, type, type));
}
