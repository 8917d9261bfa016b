/* Decodes an ALU instruction: splits its name into a row and its variants, binds its operands,
 * and reads the modifiers that select, negate and scale them. */
#include "check/machine/alu/alu.h"

#include <string.h>

/* The predicates by the relations that satisfy them. */
static const char *const predicates[16] = {
    "f", "lt",  "eq",  "le",  "gt",  "lg ne", "ge",  "o",
    "u", "nge", "nlg", "ngt", "nle", "neq",   "nlt", "t tru",
};

static const struct {
    const char *name;
    uint8_t offset;
    uint8_t width;
} sdwa_parts[] = {
    {"BYTE_0", 0, 8},  {"BYTE_1", 8, 8},   {"BYTE_2", 16, 8}, {"BYTE_3", 24, 8},
    {"WORD_0", 0, 16}, {"WORD_1", 16, 16}, {"DWORD", 0, 32},
};

static bool remove_part(Pool *pool, const char **name, const char *part)
{
    const char *shorter = machine_without(pool, *name, part);
    *name = shorter ? shorter : *name;
    return shorter != NULL;
}

/* Turns cmp_lt_f32 into cmp_f32, and returns the relations. */
static unsigned remove_predicate(Pool *pool, const char **name)
{
    const char *start = strchr(*name, '_');
    const char *end = start ? strchr(start + 1, '_') : NULL;
    if (strncmp(*name, "cmp", 3) != 0 || !end)
        return 0;
    const char *part = sim_pool_format(pool, "%.*s", (int)(end - start), start);
    for (unsigned relations = 0; relations < SIM_COUNT(predicates); relations++)
        if (machine_is_among(part + 1, predicates[relations]) && remove_part(pool, name, part))
            return relations;
    return 0;
}

static bool find_row(const Decoding *decoding, Alu *alu)
{
    Pool *pool = &decoding->object->pool;
    const char *name = decoding->instruction->name;
    bool is_transcendental = sim_skip(&name, "v_s_"); /* on scalar registers, from gfx12 */
    alu->is_scalar = is_transcendental || sim_skip(&name, "s_");
    if (!alu->is_scalar && !sim_skip(&name, "v_dual_") && !sim_skip(&name, "v_"))
        return false;
    alu->is_packed = sim_skip(&name, "pk_");
    alu->saves_exec = remove_part(pool, &name, "_saveexec");
    alu->writes_exec = alu->saves_exec || remove_part(pool, &name, "_wrexec");
    if (sim_skip(&name, "cmpx_")) {
        alu->writes_exec = true;
        name = sim_pool_format(pool, "cmp_%s", name);
    }
    if (machine_is_among(name, "movrels_* movreld_* movrelsd_b32")) {
        alu->relative_operands = (strstr(name, "rels") ? INDEXES_FIRST_SOURCE : 0) |
                                 (strstr(name, "d_") ? INDEXES_RESULT : 0);
        name = sim_pool_format(pool, "mov%s", strchr(name, '_'));
    }
    unsigned relations = remove_predicate(pool, &name);
    if (!machine_find_formula(alu->is_scalar ? ROWS_SCALAR : ROWS_VECTOR, name, &alu->formula))
        return false;
    alu->formula.detail = relations;
    alu->formula.gives_mask &= !alu->is_scalar;
    return true;
}

static bool bind_operands(const Decoding *decoding, Alu *alu)
{
    const Instruction *instruction = decoding->instruction;
    const Formula *formula = &alu->formula;
    const Operand *next = instruction->operands;
    const Operand *end = next + instruction->operand_count;
    Operand vcc = scalar_registers(VCC, decoding->processor.wave_size / 32);
    if (formula->result.kind)
        alu->result = *next++;
    if (formula->gives_mask && (formula->result.kind || end - next > formula->source_count))
        alu->mask = *next++;
    else if (formula->gives_mask && !(alu->writes_exec && generation_of(decoding->processor) >= 10))
        alu->mask = vcc;
    for (unsigned i = 0; i < formula->source_count; i++) {
        Operand *operand = &alu->sources[i].operand;
        if (formula->accumulates && i == formula->accumulator)
            *operand = alu->result;
        else if (next < end)
            *operand = *next++;
        else if (formula->sources[i].kind == 'm')
            *operand = vcc;
        else if (alu->is_scalar && alu->writes_exec)
            *operand = scalar_registers(EXEC, formula->result.width / 32U);
        else
            return false;
        if (formula->sources[i].kind == 'm' && operand->count && operand->number < EXEC + 1)
            operand->count = vcc.count;
    }
    return next == end;
}

/* A constant's bits depend on the type that reads it. */
static void resolve_constant(Operand *operand, ValueType type, bool is_packed)
{
    if (operand->kind == OPERAND_REAL) {
        Format integer_format = type.width == 64 ? FORMAT_DOUBLE : FORMAT_SINGLE;
        operand->bits = rounded_to(type.format ? type.format : integer_format, operand->real);
    } else if (operand->kind == OPERAND_INTEGER && operand->is_literal && type.width == 64 &&
               operand->bits <= UINT32_MAX) {
        if (type.format)
            operand->bits <<= 32;
        else if (type.kind == 'i')
            operand->bits = (uint64_t)as_signed(operand->bits, 32);
    } else if (is_packed) {
        operand->bits &= UINT32_MAX;
    }
}

static void select_part(const Instruction *instruction, const char *modifier, uint8_t *offset,
                        uint8_t *width)
{
    const char *value = machine_modifier(instruction, modifier);
    for (size_t i = 0; value && i < SIM_COUNT(sdwa_parts); i++) {
        if (strncmp(value, sdwa_parts[i].name, strlen(sdwa_parts[i].name)) == 0) {
            *offset = sdwa_parts[i].offset;
            *width = sdwa_parts[i].width;
        }
    }
}

static void shape_source(const Instruction *instruction, Alu *alu, unsigned index)
{
    static const char *const sdwa_selectors[] = {"src0_sel", "src1_sel"};
    Source *source = &alu->sources[index];
    ValueType *type = &alu->formula.sources[index];
    unsigned traits = alu->formula.row->traits;
    bool mixes = traits & MIXES_PRECISIONS;
    bool low_is_upper = has_bit(machine_modifier_list(instruction, "op_sel", 1, 0), index);
    bool high_is_upper =
        has_bit(machine_modifier_list(instruction, "op_sel_hi", 1, mixes ? 0 : 15), index);
    if (mixes && high_is_upper)
        *type = machine_type_named("f16");
    source->width = type->is_pair ? 16 : type->width;
    bool has_halves = alu->is_packed || source->width == 16;
    source->offsets[0] =
        has_halves && (low_is_upper || source->operand.is_high) ? source->width : 0;
    source->offsets[1] = has_halves && high_is_upper ? source->width : 0;
    if (index < SIM_COUNT(sdwa_selectors))
        select_part(instruction, sdwa_selectors[index], &source->offsets[0], &source->width);
    for (unsigned half = 0; half < 2 && !(traits & SIGNS_BY_NEG); half++)
        source->negates[half] =
            source->operand.negates ||
            has_bit(machine_modifier_list(instruction, half ? "neg_hi" : "neg_lo", 1, 0), index);
    resolve_constant(&source->operand, *type, alu->is_packed);
}

/* The last item of op_sel, where the result is a half. */
static bool selects_high_result(const Instruction *instruction, const Alu *alu)
{
    const char *list = machine_modifier(instruction, "op_sel");
    unsigned traits = alu->formula.row->traits;
    if (traits & MIXES_PRECISIONS)
        return traits & WRITES_HIGH_HALF;
    const char *end = list ? strchr(list, ']') : NULL;
    return alu->result.is_high || (end && end[-1] == '1');
}

static void shape_result(const Decoding *decoding, Alu *alu)
{
    const Instruction *instruction = decoding->instruction;
    alu->result_width = (uint8_t)(alu->formula.result.width << alu->is_packed);
    if (alu->result_width == 16 && !alu->is_scalar) {
        alu->result_offset = selects_high_result(instruction, alu) ? 16 : 0;
        if (generation_of(decoding->processor) >= 10 || alu->result_offset ||
            alu->formula.row->traits & KEEPS_HIGH_HALF)
            alu->filling = FILL_NOTHING;
    }
    const char *unused = machine_modifier(instruction, "dst_unused");
    select_part(instruction, "dst_sel", &alu->result_offset, &alu->result_width);
    if (unused)
        alu->filling = sim_skip(&unused, "UNUSED_PRESERVE") ? FILL_NOTHING
                       : sim_skip(&unused, "UNUSED_SEXT")   ? FILL_SIGN
                                                            : FILL_ZEROS;
}

static void read_modifiers(const Instruction *instruction, Formula *formula)
{
    formula->clamps = machine_modifier(instruction, "clamp") != NULL;
    formula->output_exponent = (int)lowest_bit(machine_modifier_number(instruction, "mul", 1)) -
                               (int)lowest_bit(machine_modifier_number(instruction, "div", 1));
    formula->detail = (unsigned)machine_modifier_number(instruction, "bitop3", formula->detail);
    if (formula->row->traits & SIGNS_BY_NEG)
        formula->detail = machine_modifier_list(instruction, "neg_lo", 1, 0);
}

/* v_pk_mov_b32 takes its low half from the first source and its high half from the second. That
 * is a selection whose condition is false for one half and true for the other. */
static void join_packed_move(const Instruction *instruction, Alu *alu)
{
    machine_find_formula(ROWS_VECTOR, "cndmask_b32", &alu->formula);
    unsigned upper = machine_modifier_list(instruction, "op_sel", 1, 0);
    for (unsigned i = 0; i < 2; i++) {
        uint8_t offset = has_bit(upper, i) ? 32 : 0;
        alu->sources[i] = (Source){instruction->operands[1 + i], {offset, offset}, 32, {0}};
        resolve_constant(&alu->sources[i].operand, alu->formula.result, true);
    }
    alu->formula.sources[2] = machine_type_named("b1");
    alu->sources[2] = (Source){{.bits = 2}, {0, 1}, 1, {0}};
    alu->result = instruction->operands[0];
}

static bool decode_single(const Decoding *decoding)
{
    Instruction *instruction = decoding->instruction;
    Alu *alu = sim_pool_allocate(&decoding->object->pool, 1, sizeof *alu);
    bool is_packed_move = strcmp(instruction->name, "v_pk_mov_b32") == 0;
    if (!find_row(decoding, alu) || (!is_packed_move && !bind_operands(decoding, alu)))
        return false;
    if (is_packed_move)
        join_packed_move(instruction, alu);
    for (unsigned i = 0; !is_packed_move && i < alu->formula.source_count; i++)
        shape_source(instruction, alu, i);
    shape_result(decoding, alu);
    read_modifiers(instruction, &alu->formula);
    instruction->data = alu;
    instruction->result = alu->formula.result.kind ? &alu->result : &alu->mask;
    if (!machine_decode_dpp(decoding, alu))
        return false;
    instruction->kind = alu->is_scalar  ? KIND_SCALAR_ALU
                        : alu->dpp.kind ? KIND_REGISTER_SHUFFLE
                                        : KIND_VECTOR_ALU;
    /* The rows of 64-bit integers do not see by how much they overflow. */
    return !alu->formula.clamps || alu->formula.result.format || alu->formula.result.width < 64;
}

bool machine_decode_alu(const Decoding *decoding)
{
    Instruction *instruction = decoding->instruction;
    Decoding second = {decoding->object, decoding->processor, instruction->partner};
    if (!decode_single(decoding))
        return false;
    if (instruction->partner && !decode_single(&second)) {
        instruction->name = instruction->partner->name; /* for the message */
        return false;
    }
    instruction->run = machine_run_alu;
    return true;
}
