/* A program's inputs and outputs, and the choice of operands. */
#include "generator/operands.h"

#include "generator/lanes.h"

enum {
    MOST_THREADS = 1024,
    /* Shaders have few registers for their arguments. */
    MOST_PARAMETERS = 20
};

static bool find_value(Generator *g, const Values *values, Type type, Value *found)
{
    unsigned matches = 0;
    for (unsigned i = 0; i < values->count; i++)
        if (values->items[i].type == type && below(g, ++matches) == 0)
            *found = values->items[i];
    return matches > 0;
}

Value parameter(Generator *g, Type type, const char *name)
{
    bool marked = g->stage != STAGE_KERNEL && g->stage != STAGE_INTEL;
    add_line_once(&g->parameters, spell(g, "%t %s%%%s", type, marked ? "inreg " : "", name));
    return operand_from(g, type, "%%%s", name);
}

Value thread_slot(Generator *g)
{
    const char *definition = "  %slot = call i32 @llvm.amdgcn.workitem.id.x()";
    if (g->stage == STAGE_INTEL) {
        add_line_once(&g->parameters, "i32 %thread");
        definition = "  %slot = and i32 %thread, 1023";
    } else if (g->stage != STAGE_KERNEL) {
        const char *bundle = g->token ? " convergent [ \"convergencectrl\"(token %entry) ]" : "";
        if (!(intrinsic_by_id(INTR_MBCNT_LO)->traits & TRAIT_CONVERGENT))
            bundle = "";
        add_line_once(
            &g->prologue,
            spell(g, "  %%low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)%s", bundle));
        definition =
            spell(g, "  %%slot = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %%low)%s", bundle);
    }
    add_line_once(&g->prologue, definition);
    return (Value){I32, "%slot"};
}

/* The address of the next free `type` in this lane's record of the array `name`. */
static const char *next_address(Generator *g, const char *name, unsigned *used, Type type)
{
    Value array = parameter(g, GLOBAL_POINTER, name);
    Value slot = thread_slot(g);
    unsigned size = 1u << bit_length((bits_of(type) + 7) / 8 - 1);
    unsigned offset = (*used + size - 1) / size * size;
    *used = offset + size;
    return spell(g, "getelementptr [%u x i8], %V, %V, i32 %u", size, array, slot,
                 offset * MOST_THREADS);
}

static Value load_input(Generator *g, Type type)
{
    const char *where = next_address(g, "in", &g->input_bytes, type);
    Value address = fresh_name(g, GLOBAL_POINTER);
    Value value = fresh_name(g, type);
    add_line(&g->prologue, spell(g, "  %v = %s", address, where));
    add_line(&g->prologue, spell(g, "  %v = load %t, %V", value, type, address));
    return value;
}

Value fresh_input(Generator *g, Type type)
{
    if (element_of(type) == I1)
        return emit(g, type, "trunc %V to %t", input_value(g, with_element(type, I32)), type);
    if (holds_pointers(type))
        return emit(g, type, "inttoptr %V to %t", input_value(g, with_element(type, I32)), type);

    Value value;
    if (g->stage == STAGE_KERNEL || element_of(type) == I8 || element_of(type) == BFLOAT ||
        length_of(type) > 4 || g->parameters.count >= MOST_PARAMETERS) {
        value = load_input(g, type);
    } else {
        value = fresh_name(g, type);
        add_line(&g->parameters, spell(g, "%V", value));
    }
    add_value(&g->inputs, value);
    return value;
}

Value input_value(Generator *g, Type type)
{
    Value value = {0};
    if (chance(g, g->inputs.count < 12 ? 40 : 95) && find_value(g, &g->inputs, type, &value))
        return value;
    return fresh_input(g, type);
}

Value any_value(Generator *g, Type type)
{
    Value value = {0};
    if (chance(g, 50) && find_value(g, &g->shared, type, &value))
        return value;
    if (chance(g, 8))
        return any_constant(g, type);
    if (chance(g, 5) && !is_vector(type))
        return uniform_value(g, type);
    return input_value(g, type);
}

Value odd_operand(Generator *g, Type type)
{
    unsigned roll = below(g, 100);
    if (roll < 8)
        return operand_from(g, type, "{undef|poison}");
    if (roll < 50)
        return any_constant(g, type);
    if (roll < 75 && !is_vector(type) && !holds_pointers(type))
        return partly_known_value(g, type);
    return any_value(g, type);
}

static Value uniform_word(Generator *g)
{
    bool computed = g->stage != STAGE_INTEL && !is_crowded(g);
    switch (computed ? below(g, 12) : 0) {
    case 1:
        return emit_amdgcn(g, I32, "readfirstlane(i32 $input(i32))");
    case 2:
    case 3:
        return emit(g, I32,
                    "{add|sub|xor|and|or|mul} i32 $uniform(i32), {$const(i32)|$uniform(i32)}");
    case 4:
        if (g->stage == STAGE_KERNEL)
            return emit_amdgcn(g, I32, "workgroup.id.{x|y|z}()");
        break;
    case 5:
        return any_constant(g, I32);
    default:
        break;
    }
    return parameter(g, I32, spell(g, "u{0|1|2}"));
}

Value uniform_value(Generator *g, Type type)
{
    if (is_vector(type)) {
        Value vector = {type, "poison"};
        for (unsigned i = 0; i < length_of(type); i++)
            vector = emit(g, type, "insertelement %V, %V, i32 %u", vector,
                          uniform_value(g, element_of(type)), i);
        return vector;
    }
    if (type == FLOAT && chance(g, 70))
        return parameter(g, FLOAT, "scale");
    Value word = uniform_word(g);
    if (holds_pointers(type))
        return emit(g, type, "inttoptr %V to %t", word, type);
    Type integer = integer_of_size(bits_of(type));
    if (integer != I32)
        word = emit(g, integer, "%s %V to %t", integer == I64 ? "{sext|zext}" : "trunc", word,
                    integer);
    return reinterpret(g, word, type);
}

/* Most of these are uniform under wave-aligned, and the others nearly so. */
static Value wave_condition(Generator *g)
{
    Value id = emit_amdgcn(g, I32, "workitem.id.{x|x|x|y|z}()");
    if (chance(g, 30))
        id = emit(g, I32, "{add|or} %V, %v", id,
                  emit(g, I32, "shl i32 {$uniform(i32)|$uniform(i32)|$input(i32)}, {6|6|5|4}"));
    if (chance(g, 50))
        return emit(g, I1, "icmp {ult|slt|uge|ugt|ule|ne} %V, {64|63|32|31|16|1}", id);
    id = emit(g, I32, "{lshr %V, 6|lshr %V, 5|lshr %V, 4|and %V, 64|and %V, 48}", id, id, id, id,
              id);
    return emit(g, I1, "icmp {eq|ne} %V, 0", id);
}

/* Each condition hashes its word anew, so that nested ones seldom contradict each other. */
Value any_condition(Generator *g)
{
    if (g->stage == STAGE_KERNEL && chance(g, 12))
        return wave_condition(g);
    bool uniform = chance(g, g->full_waves ? 90 : 35);
    if (!uniform && g->stage != STAGE_INTEL && chance(g, g->nesting ? 15 : 30))
        return lane_condition(g);
    Value word = uniform ? parameter(g, I32, spell(g, "u{0|1|2}")) : input_value(g, I32);
    if (uniform && g->stage != STAGE_INTEL && chance(g, 15))
        word = emit_amdgcn(g, I32, "readfirstlane(i32 $input(i32))");
    word = emit(g, I32, "mul %V, %u", word, (unsigned)random_word(g) | 1);
    return emit(g, I1, "icmp {slt|sge} %V, {0|0|1000000000}", word);
}

Value reinterpret(Generator *g, Value value, Type type)
{
    if (value.type == type)
        return value;
    const char *cast = holds_pointers(value.type) ? "ptrtoint"
                       : holds_pointers(type)     ? "inttoptr"
                                                  : "bitcast";
    return emit(g, type, "%s %V to %t", cast, value, type);
}

Value element_at(Generator *g, Value value, unsigned index)
{
    if (!is_vector(value.type))
        return value;
    return emit(g, element_of(value.type), "extractelement %V, {i32|i64} %u", value, index);
}

Value gather_elements(Generator *g, const Value *elements, unsigned count)
{
    if (count == 1)
        return elements[0];
    Value vector = operand_from(g, vector_of(elements[0].type, count), "{poison|poison|undef}");
    for (unsigned i = 0; i < count; i++)
        vector = emit(g, vector.type, "insertelement %V, %V, i32 %u", vector, elements[i], i);
    return vector;
}

static void store_output(Generator *g, Value value)
{
    if (element_of(value.type) == I1) {
        Type bytes = with_element(value.type, I8);
        value = emit(g, bytes, "zext %V to %t", value, bytes);
    }
    const char *where = next_address(g, "out", &g->output_bytes, value.type);
    emit_void(g, "store %V, %V", value, emit(g, GLOBAL_POINTER, "%s", where));
}

void observe(Generator *g, Value value)
{
    if (chance(g, 8))
        store_output(g, value);
    else
        add_value(&g->unobserved, value);
}

void publish(Generator *g, Value value)
{
    observe(g, value);
    add_value(&g->shared, value);
}

void store_observed(Generator *g, unsigned first)
{
    for (unsigned i = first; i < g->unobserved.count; i++)
        store_output(g, g->unobserved.items[i]);
    g->unobserved.count = first;
}
