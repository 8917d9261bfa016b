/* What the scalar unit could take over: parts of addresses, wave ids and descriptors. */
#include "shapes/shapes.h"

static Value narrow_index(Generator *g)
{
    Value index = operand_from(g, I32, "{$slot|$slot|$input(i32)|$uniform(i32)}");
    while (chance(g, 55))
        index =
            emit(g, I32,
                 "{and %V, {7|255|1073741823}|add {|nsw|nuw|nsw} %V, {1|3|-1|1024|$uniform(i32)}|"
                 "shl {|nsw|nuw} %V, {1|4|20}|mul {|nsw} %V, {3|-1|$uniform(i32)}|freeze %V}",
                 index, index, index, index, index);
    return index;
}

static Value any_index(Generator *g)
{
    Value index = narrow_index(g);
    if (chance(g, 20))
        return index;
    index = emit(g, I64, "{sext|sext|zext|zext nneg} %V to i64", index);
    while (chance(g, 30))
        index = emit(g, I64, "{add|add|mul} %V, {2|-1|36|$uniform(i64)|4294967296}", index);
    return index;
}

static Value step_from(Generator *g, Value pointer)
{
    if (chance(g, 10))
        return emit(g, GLOBAL_POINTER, "getelementptr [5 x [3 x i32]], %V, i64 0, %V, %V", pointer,
                    any_index(g), any_index(g));
    return emit(g, GLOBAL_POINTER, "getelementptr {|inbounds} {i32|i32|i64|[9 x i32]}, %V, %V",
                pointer, any_index(g));
}

static void load_near(Generator *g, Value pointer)
{
    if (chance(g, 60))
        pointer =
            emit(g, GLOBAL_POINTER, "getelementptr i8, %V, i64 {4|8|-4|2044|4096|-8192}", pointer);
    publish(g, emit(g, I32, "load i32, %V", pointer));
}

/* table[i], table[i + 1] and so on. */
static void load_neighbours(Generator *g, Value pointer)
{
    Value first = narrow_index(g);
    const char *extension = spell(g, "{sext|zext}");
    const char *type = spell(g, "{i8|i16|i32|i32}");
    do {
        Value index = emit(g, I32, "{add|add|sub} {||nsw|nuw} %V, {0|4|8|-4|2147483644}", first);
        Value address = emit(g, GLOBAL_POINTER, "getelementptr %s, %V, %V", type, pointer,
                             emit(g, I64, "%s %V to i64", extension, index));
        publish(g, emit(g, I8, "load i8, %V", address));
    } while (chance(g, 65));
}

void shape_global_address(Generator *g)
{
    Value pointer = parameter(g, GLOBAL_POINTER, "table");
    if (chance(g, 25)) {
        load_neighbours(g, pointer);
        return;
    }
    do {
        pointer = step_from(g, pointer);
        if (chance(g, 25)) {
            Branch branch = begin_if(g, any_condition(g));
            load_near(g, pointer);
            end_if(g, &branch);
        }
        while (chance(g, 60))
            load_near(g, pointer);
    } while (!is_crowded(g) && chance(g, 45));
}

/* Uniform under wave-aligned, or nearly so. */
static Value wave_id(Generator *g)
{
    if (chance(g, 35))
        return emit(g, I32, "call i32 @llvm.amdgcn.workitem.id.{y|y|z}()");
    Value id = thread_slot(g);
    if (chance(g, 40))
        id = emit(g, I32, "{add %V, {64|128|16|$uniform(i32)}|and %V, {127|1023|126}|or %V, 256}",
                  id, id, id);
    if (chance(g, 20))
        return emit(g, I32, "zext %V to i32", emit(g, I1, "icmp {ult|ult|ugt} %V, {64|63|48}", id));
    return emit(g, I32, "{lshr %V, {6|6|5|4}|and %V, {-64|-32|-16}|udiv %V, {64|192|48}}", id, id,
                id);
}

static Value load_through_descriptor(Generator *g, Value offset)
{
    Value start = emit(g, GLOBAL_POINTER, "getelementptr i32, %V, %V",
                       parameter(g, GLOBAL_POINTER, "table"), offset);
    Value words = emit(g, vector_of(I32, 2), "bitcast %V to <2 x i32>",
                       emit(g, I64, "ptrtoint %V to i64", start));
    Value resource = emit(g, vector_of(I32, 4),
                          "shufflevector %V, <2 x i32> <i32 4096, i32 159744>, "
                          "<4 x i32> <i32 0, i32 1, i32 2, i32 3>",
                          words);
    return emit(g, I32, "call i32 @llvm.amdgcn.raw.buffer.load(%V, %V, i32 0, i32 0)", resource,
                emit(g, I32, "shl i32 $slot, 2"));
}

void shape_wave_id(Generator *g)
{
    Value id = wave_id(g);
    do {
        Value address =
            emit(g, CONSTANT_POINTER, "getelementptr <8 x i32>, %V, %V",
                 parameter(g, CONSTANT_POINTER, "rows"), emit(g, I64, "zext %V to i64", id));
        Value row = emit(g, vector_of(I32, 8), "load <8 x i32>, %V, align 4", address);
        Value word = element_at(g, row, below(g, 8));
        publish(g, emit(g, I32, "xor %V, $slot", word));
        if (chance(g, 25))
            publish(g, load_through_descriptor(g, id));
        if (chance(g, 25))
            publish(g, mix_with(g, word, any_value));
        if (chance(g, 25)) {
            Branch branch = begin_if(g, emit(g, I1, "icmp {eq|ne} %V, 0", id));
            Value inside = emit(g, I32, "add %V, {1|$slot}", word);
            end_if(g, &branch);
            publish(g, join(g, &branch, inside, id));
        }
    } while (!is_crowded(g) && chance(g, 30));
}

void shape_computed_descriptor(Generator *g)
{
    Value offset = seemingly_uniform(g, I32);
    if (chance(g, 70))
        offset = emit(
            g, I32, "bitcast %V to i32",
            emit(g, FLOAT,
                 "{fmul|fadd|fdiv} float {$uniform(float)|$uniform(float)|$input(float)}, 3.0"));
    offset = emit(g, I32, "and %V, 252", offset);
    if (chance(g, 50))
        publish(g, load_through_descriptor(g, offset));
    else
        publish(g, emit(g, I32, "call i32 @llvm.amdgcn.raw.buffer.load(%V, i32 0, %V, i32 0)",
                        parameter(g, vector_of(I32, 4), "buffer0"), offset));
}
