/* Decodes memory instructions. Their names are made of a family, a direction and a few words for
 * the size, and the family decides the order of the operands. */
#include "check/machine/access.h"

#include <string.h>

typedef enum Family {
    FAMILY_SCALAR,
    FAMILY_SCALAR_BUFFER,
    FAMILY_BUFFER,
    FAMILY_GLOBAL,
    FAMILY_FLAT,
    FAMILY_SCRATCH,
    FAMILY_LDS,
    FAMILIES
} Family;

static const struct {
    const char *prefix;
    Segment segment;
    InstructionKind kind;
} families[FAMILIES] = {
    {"s_", SEGMENT_GLOBAL, KIND_SCALAR_MEMORY},
    {"s_buffer_", SEGMENT_GLOBAL, KIND_SCALAR_MEMORY},
    {"buffer_", SEGMENT_GLOBAL, KIND_VECTOR_MEMORY},
    {"global_", SEGMENT_GLOBAL, KIND_VECTOR_MEMORY},
    {"flat_", SEGMENT_FLAT, KIND_VECTOR_MEMORY},
    {"scratch_", SEGMENT_PRIVATE, KIND_VECTOR_MEMORY},
    {"ds_", SEGMENT_LDS, KIND_LDS},
};

static const struct {
    const char *words;
    unsigned size;
    bool extends_sign;
} sizes[] = {
    {"ubyte byte u8 b8", 1, false}, {"sbyte i8", 1, true},       {"ushort short u16 b16", 2, false},
    {"sshort i16", 2, true},        {"dword b32", 4, false},     {"dwordx2 b64", 8, false},
    {"dwordx3 b96", 12, false},     {"dwordx4 b128", 16, false}, {"dwordx8 b256", 32, false},
    {"dwordx16 b512", 64, false},
};

/* Before gfx11, the name of an atomic has no type. */
static const struct {
    const char *old;
    const char *stem;
} typeless_atomics[] = {
    {"smin", "min_i"}, {"smax", "max_i"}, {"umin", "min_u"},
    {"umax", "max_u"}, {"fmin", "min_f"}, {"fmax", "max_f"},
};

static bool read_size(const char *word, Access *access)
{
    for (size_t i = 0; i < SIM_COUNT(sizes); i++) {
        if (machine_is_among(word, sizes[i].words)) {
            access->size = sizes[i].size;
            access->extends_sign = sizes[i].extends_sign;
            return true;
        }
    }
    return false;
}

/* A load or a store. `scale` is the factor of two offsets, in elements. */
static bool read_transfer(Pool *pool, const char *name, Access *access, unsigned *scale)
{
    if (machine_is_among(name, "read_b64_tr_b4 read_b64_tr_b8 read_b64_tr_b16")) {
        access->transposed_width = machine_type_named(strrchr(name, '_') + 1).width;
        name = "read_b64";
    }
    char *rest;
    char *word = strtok_r(sim_pool_format(pool, "%s", name), "_", &rest);
    if (!word || !machine_is_among(word, "load read read2 read2st64 store write write2 write2st64"))
        return false;
    access->direction = *word == 'l' || *word == 'r' ? DIRECTION_LOAD : DIRECTION_STORE;
    for (bool is_first = true; word; word = strtok_r(NULL, "_", &rest), is_first = false) {
        if (machine_is_among(word, "read2* write2* 2addr"))
            access->address_count = 2;
        if (machine_is_among(word, "read2st64 write2st64 stride64"))
            *scale = 64;
        access->is_half |= strcmp(word, "d16") == 0;
        access->is_upper_half |= strcmp(word, "hi") == 0;
        if (!is_first && !read_size(word, access) &&
            !machine_is_among(word, "2addr stride64 d16 hi"))
            return false;
    }
    return access->size;
}

static const char *with_type(Pool *pool, const char *name)
{
    const char *narrow = machine_without(pool, name, "_x2");
    const char *suffix = strrchr(name, '_');
    if (!narrow && suffix && machine_type_named(suffix + 1).kind)
        return name;
    name = narrow ? narrow : name;
    unsigned width = narrow ? 64 : 32;
    for (size_t i = 0; i < SIM_COUNT(typeless_atomics); i++)
        if (strcmp(name, typeless_atomics[i].old) == 0)
            return sim_pool_format(pool, "%s%u", typeless_atomics[i].stem, width);
    return sim_pool_format(pool, "%s_u%u", name, width);
}

static bool read_atomic(Pool *pool, const char *name, Access *access)
{
    const char *without_return = machine_without(pool, name, "_rtn");
    name = without_return ? without_return : name;
    access->direction = DIRECTION_UPDATE;
    access->is_packed = sim_skip(&name, "pk_");
    if (!machine_find_formula(ROWS_ATOMIC, with_type(pool, name), &access->update))
        return false;
    access->size = (access->update.result.width / 8U) << access->is_packed;
    return true;
}

/* Outside LDS, an atomic's two data are the halves of one operand. */
static void bind_data(Access *access, Operand data)
{
    bool has_two = access->direction == DIRECTION_UPDATE && access->update.source_count > 2;
    data.count >>= has_two;
    access->data[0] = access->data[1] = data;
    access->data[1].number += has_two ? data.count : 0;
}

static bool atomic_returns(const Instruction *instruction)
{
    const char *hint = machine_modifier(instruction, "th");
    return machine_modifier(instruction, "glc") || machine_modifier(instruction, "sc0") ||
           (hint && strstr(hint, "RETURN"));
}

/* Operands: data, [index and] offset, descriptor, scalar offset. */
static void bind_buffer(const Instruction *instruction, Access *access)
{
    const Operand *operands = instruction->operands;
    bool has_index = machine_modifier(instruction, "idxen");
    bind_data(access, operands[0]);
    if (access->direction == DIRECTION_LOAD ||
        (access->direction == DIRECTION_UPDATE && atomic_returns(instruction)))
        access->result = access->data[0];
    if (has_index)
        access->index = register_of(operands[1], 0);
    if (machine_modifier(instruction, "offen"))
        access->vector_address = register_of(operands[1], has_index);
    access->descriptor = operands[2];
    access->scalar_address = operands[3];
}

/* Operands: result, base or descriptor, and an offset that is a register or a signed constant. */
static void bind_scalar(const Instruction *instruction, Family family, Access *access)
{
    access->is_scalar = true;
    access->result = instruction->operands[0];
    *(family == FAMILY_SCALAR ? &access->vector_address : &access->descriptor) =
        instruction->operands[1];
    access->scalar_address = instruction->operands[2];
}

/* Operands: [result], address, [data], [scalar address or more data]. */
static void bind_addressed(const Instruction *instruction, Family family, Access *access)
{
    const Operand *next = instruction->operands;
    bool returns = family == FAMILY_LDS
                       ? strstr(instruction->name, "_rtn") != NULL
                       : instruction->operand_count == 3U + (family != FAMILY_FLAT);
    if (access->direction == DIRECTION_LOAD || (access->direction == DIRECTION_UPDATE && returns))
        access->result = *next++;
    access->vector_address = *next++;
    if (family == FAMILY_LDS) {
        memcpy(access->data, next, sizeof access->data);
        return;
    }
    if (access->direction != DIRECTION_LOAD)
        bind_data(access, *next++);
    access->scalar_address = *next;
}

static bool fits_registers(const Access *access)
{
    unsigned registers = (access->size + 3) / 4;
    if (access->direction == DIRECTION_LOAD)
        return access->result.count == registers * access->address_count;
    return access->data[0].count == registers &&
           (access->address_count == 1 || access->data[1].count == registers);
}

static bool decode_in_family(const Decoding *decoding, Family family, const char *name)
{
    Instruction *instruction = decoding->instruction;
    Pool *pool = &decoding->object->pool;
    Access access = {.segment = families[family].segment, .address_count = 1};
    unsigned scale = 1;
    bool is_scalar = family <= FAMILY_SCALAR_BUFFER;
    bool is_known = read_transfer(pool, name, &access, &scale) ||
                    (!is_scalar && (sim_skip(&name, "atomic_") || family == FAMILY_LDS) &&
                     read_atomic(pool, name, &access));
    if (!is_known || (is_scalar && access.direction != DIRECTION_LOAD))
        return false;
    if (is_scalar)
        bind_scalar(instruction, family, &access);
    else if (family == FAMILY_BUFFER)
        bind_buffer(instruction, &access);
    else
        bind_addressed(instruction, family, &access);
    access.offsets[0] = machine_modifier_number(instruction, "offset", 0);
    for (unsigned i = 0; access.address_count == 2 && i < 2; i++)
        access.offsets[i] = machine_modifier_number(instruction, i ? "offset1" : "offset0", 0) *
                            access.size * scale;
    if (!fits_registers(&access))
        return false;
    Access *kept = sim_pool_allocate(pool, 1, sizeof *kept);
    *kept = access;
    instruction->data = kept;
    instruction->result = &kept->result;
    instruction->run = machine_run_access;
    instruction->kind = families[family].kind;
    instruction->is_atomic = access.direction == DIRECTION_UPDATE;
    return true;
}

bool machine_decode_access(const Decoding *decoding)
{
    for (Family family = 0; family < FAMILIES; family++) {
        const char *name = decoding->instruction->name;
        if (sim_skip(&name, families[family].prefix) && decode_in_family(decoding, family, name))
            return true;
    }
    return false;
}
