/* Buffer loads and stores: plain, format, typed and scalar. */
#include "shapes/image_call.h"

typedef enum BufferKind {
    BUFFER_PLAIN,
    BUFFER_FORMAT,
    BUFFER_TYPED,
    BUFFER_SCALAR
} BufferKind;

/* All of an access but its offset and its data. */
typedef struct Access {
    BufferKind kind;
    const char *prefix; /* such as "struct.ptr.t" */
    const char *before_offset;
    const char *after_offset;
} Access;

static Access plan_access(Generator *g, BufferKind kind)
{
    bool by_pointer = kind != BUFFER_SCALAR && chance(g, 50);
    Value resource = by_pointer ? parameter(g, BUFFER_POINTER, "buffer")
                                : parameter(g, vector_of(I32, 4), spell(g, "buffer{0|0|1}"));
    if (kind == BUFFER_SCALAR)
        return (Access){kind, "s.", spell(g, "%V", resource), spell(g, "i32 {0|0|0|1}")};

    bool indexed = chance(g, 40);
    Access access = {.kind = kind};
    access.prefix = spell(g, "%s.%s%s", indexed ? "struct" : "raw", by_pointer ? "ptr." : "",
                          kind == BUFFER_TYPED ? "t" : "");
    access.before_offset = spell(g, indexed ? "%V, i32 {$slot|$slot|0}" : "%V", resource);
    const char *scalar_offset = spell(g, "i32 {0|0|0|16|$uniform(i32)}");
    access.after_offset =
        spell(g, "%s, %s%V", scalar_offset, kind == BUFFER_TYPED ? "i32 {22|63|77|78}, " : "",
              cache_policy(g, true));
    return access;
}

static Value base_offset(Generator *g, const Access *access)
{
    if (chance(g, 25))
        return operand_from(g, I32, "{0|0|4|16|64|4092|-4|-16}");
    Value index = access->kind == BUFFER_SCALAR || chance(g, 15) ? uniform_value(g, I32)
                  : chance(g, 60)                                ? thread_slot(g)
                                                                 : input_value(g, I32);
    if (chance(g, 8))
        return emit(g, I32, "or %V, -16", emit(g, I32, "shl %V, 2", index)); /* about to wrap */
    return chance(g, 10) ? index : emit(g, I32, "shl %V, {2|4|5|6|6}", index);
}

static Value write_load(Generator *g, const Access *access, Type type, Value offset)
{
    if (access->kind == BUFFER_FORMAT && holds_integers(type))
        return reinterpret(g, write_load(g, access, with_element(type, FLOAT), offset), type);
    return emit(g, type, "call %s %t @llvm.amdgcn.%sbuffer.load%s(%s, %V, %s)%s",
                result_promises(g, type), type, access->prefix,
                access->kind == BUFFER_FORMAT ? ".format" : "", access->before_offset, offset,
                access->after_offset, chance(g, 5) ? ", !amdgpu.last.use !{}" : "");
}

static void write_store(Generator *g, const Access *access, Value data, Value offset)
{
    emit_void(g, "call void @llvm.amdgcn.%sbuffer.store%s(%V, %s, %V, %s)", access->prefix,
              access->kind == BUFFER_FORMAT ? ".format" : "", data, access->before_offset, offset,
              access->after_offset);
}

static Type load_type(Generator *g, BufferKind kind)
{
    if (kind == BUFFER_FORMAT || kind == BUFFER_TYPED)
        return texel_type(g, PICK(g, 1, 2, 3, 4, 4, 4));
    Type element = PICK(g, FLOAT, FLOAT, I32, I32, I32, HALF, I16, I64, I8);
    if (kind == BUFFER_SCALAR && bits_of(element) == 32)
        return scalar_or_vector(element, PICK(g, 1, 2, 3, 4, 4, 8, 8, 16));
    if (bits_of(element) == 32)
        return scalar_or_vector(element, PICK(g, 1, 2, 3, 4, 4, 4));
    unsigned bits = PICK(g, 32, 64, 128, 128);
    return bits < bits_of(element) ? element : scalar_or_vector(element, bits / bits_of(element));
}

static Value another_format_load(Generator *g, Type type)
{
    if (length_of(type) > 4 || (is_vector(type) && length_of(type) == 1))
        return any_constant(g, type);
    Access access = plan_access(g, BUFFER_FORMAT);
    return write_load(g, &access, type, base_offset(g, &access));
}

void shape_buffer_read(Generator *g)
{
    BufferKind kind = (BufferKind)PICK(g, BUFFER_PLAIN, BUFFER_PLAIN, BUFFER_FORMAT, BUFFER_FORMAT,
                                       BUFFER_TYPED, BUFFER_SCALAR);
    Access access = plan_access(g, kind);
    Type type = load_type(g, kind);
    Value value = write_load(g, &access, type, base_offset(g, &access));
    if (kind == BUFFER_PLAIN && chance(g, 6)) {
        value = write_load(g, &access, vector_of(PICK(g, GLOBAL_POINTER, LDS_POINTER), 2),
                           base_offset(g, &access));
        observe(g, element_at(g, value, below(g, 2)));
    } else if (chance(g, kind == BUFFER_FORMAT || kind == BUFFER_TYPED ? 45 : 4))
        use_at_16_bits(g, value, another_format_load);
    else
        use_channels(g, value);
}

void shape_buffer_write(Generator *g)
{
    Access access = plan_access(
        g, (BufferKind)PICK(g, BUFFER_PLAIN, BUFFER_FORMAT, BUFFER_FORMAT, BUFFER_TYPED));
    Value data = access.kind == BUFFER_PLAIN
                     ? any_value(g, scalar_or_vector(FLOAT, PICK(g, 1, 2, 4)))
                     : store_data(g);
    write_store(g, &access, data, emit(g, I32, "shl i32 $slot, 4"));
}

static Value add_offset(Generator *g, Value base, unsigned bytes)
{
    if (base.name[0] != '%')
        return operand_from(g, I32, "add (%V, i32 %u)", base, bytes);
    if (bytes == 0 && chance(g, 90))
        return base;
    return emit(g, I32, "{add|add|add|add nuw|add nsw|or|or disjoint} %V, %u", base, bytes);
}

void shape_adjacent_loads(Generator *g)
{
    BufferKind kind = chance(g, 92) ? (BufferKind)PICK(g, BUFFER_PLAIN, BUFFER_PLAIN, BUFFER_SCALAR)
                                    : BUFFER_FORMAT;
    Access access = plan_access(g, kind);
    Value base = base_offset(g, &access);
    Type types[6];
    unsigned offsets[6];
    unsigned count = between(g, 2, COUNT_OF(types));
    Type element =
        kind != BUFFER_PLAIN || chance(g, 85) ? PICK(g, I32, FLOAT) : PICK(g, I16, HALF, I8);
    for (unsigned i = 0, end = PICK(g, 0, 0, 0, 4, 8, 2); i < count; i++) {
        types[i] =
            chance(g, 80) ? scalar_or_vector(element, PICK(g, 1, 1, 1, 2)) : load_type(g, kind);
        offsets[i] = chance(g, 88) ? end : PICK(g, end + 4, end + 2, end / 8 * 4);
        end = offsets[i] + bits_of(types[i]) / 8;
    }

    unsigned start = chance(g, 70) ? 0 : below(g, count);
    unsigned stride = chance(g, 80) ? 1 : count - 1;
    for (unsigned n = 0; n < count; n++) {
        unsigned i = (start + n * stride) % count;
        Value offset = add_offset(g, base, offsets[i]);
        if (kind != BUFFER_SCALAR && chance(g, 6))
            write_store(g, &access, input_value(g, FLOAT), offset);
        Access own = chance(g, 94) ? access : plan_access(g, kind);
        bool guarded = !is_crowded(g) && chance(g, 5);
        Branch branch = guarded ? begin_if(g, any_condition(g)) : (Branch){0};
        (chance(g, 80) ? publish : use_channels)(g, write_load(g, &own, types[i], offset));
        if (guarded)
            end_if(g, &branch);
        if (chance(g, 40))
            perhaps_interrupt(g);
    }
}
