/* Parses the text of an instruction: NAME OPERAND, OPERAND, ... MODIFIER MODIFIER:VALUE ... */
#include "check/machine/instruction.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* An instruction with any other modifier is not modelled. Those of the last line concern caches. */
static const char known_modifiers[] =
    "clamp mul div op_sel op_sel_hi neg_lo neg_hi bitop3 dst_sel dst_unused src0_sel src1_sel "
    "quad_perm row_shl row_shr row_ror wave_shl wave_shr wave_rol wave_ror row_mirror "
    "row_half_mirror row_bcast row_share row_newbcast row_xmask dpp8 row_mask bank_mask bound_ctrl "
    "fi offset offset0 offset1 offen idxen "
    "glc slc dlc scc sc0 sc1 nt nv th scope";

#define SCALAR(first, registers) {.kind = OPERAND_SCALAR, .number = (first), .count = (registers)}

static const struct {
    const char *names;
    Operand operand;
} named_operands[] = {
    {"off null", {.kind = OPERAND_INTEGER}},
    {"vcc", SCALAR(VCC, 2)},
    {"vcc_lo", SCALAR(VCC, 1)},
    {"vcc_hi", SCALAR(VCC + 1, 1)},
    {"exec", SCALAR(EXEC, 2)},
    {"exec_lo", SCALAR(EXEC, 1)},
    {"exec_hi", SCALAR(EXEC + 1, 1)},
    {"flat_scratch", SCALAR(FLAT_SCRATCH, 2)},
    {"flat_scratch_lo", SCALAR(FLAT_SCRATCH, 1)},
    {"flat_scratch_hi", SCALAR(FLAT_SCRATCH + 1, 1)},
    {"m0", SCALAR(M0, 1)},
    {"scc src_scc", {.kind = OPERAND_SCC}},
    {"src_shared_base", {.kind = OPERAND_INTEGER, .bits = LDS_APERTURE}},
    {"src_private_base", {.kind = OPERAND_INTEGER, .bits = PRIVATE_APERTURE}},
};

static const struct {
    const char *prefix;
    OperandKind kind;
    unsigned first;
    unsigned count;
} register_files[] = {
    {"v", OPERAND_VECTOR, 0, FIRST_AGPR},
    {"a", OPERAND_VECTOR, FIRST_AGPR, VECTOR_REGISTERS - FIRST_AGPR},
    {"s", OPERAND_SCALAR, 0, VCC},
    {"ttmp", OPERAND_SCALAR, FIRST_TTMP, 16},
};

static bool is_among(const char *word, size_t length, const char *words)
{
    while (*words) {
        size_t size = strcspn(words, " ");
        bool is_prefix = words[size - 1] == '*';
        if ((is_prefix ? length >= size - 1 : length == size) &&
            memcmp(word, words, size - is_prefix) == 0)
            return true;
        words += size + (words[size] == ' ');
    }
    return false;
}

bool machine_is_among(const char *word, const char *words)
{
    return is_among(word, strlen(word), words);
}

const char *machine_without(Pool *pool, const char *name, const char *part)
{
    const char *found = strstr(name, part);
    return found ? sim_pool_format(pool, "%.*s%s", (int)(found - name), name, found + strlen(part))
                 : NULL;
}

/* Up to the first comma or space that is outside all brackets. */
static size_t item_length(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth || !strchr(", ", text[length])); length++)
        depth += (strchr("([", text[length]) != NULL) - (strchr(")]", text[length]) != NULL);
    return length;
}

/* v7, v7.h or v[4:7] */
static bool parse_register(const char *text, Operand *operand)
{
    for (size_t i = 0; i < SIM_COUNT(register_files); i++) {
        const char *rest = text;
        if (!sim_skip(&rest, register_files[i].prefix))
            continue;
        bool is_range = sim_skip(&rest, "[");
        if (!isdigit((unsigned char)*rest))
            return false;
        char *end;
        unsigned long first = strtoul(rest, &end, 10);
        unsigned long last = is_range && *end == ':' ? strtoul(end + 1, &end, 10) : first;
        operand->kind = register_files[i].kind;
        operand->number = register_files[i].first + (unsigned)first;
        operand->count = (unsigned)(last - first + 1);
        operand->is_high = strcmp(end, ".h") == 0;
        return first <= last && last < register_files[i].count &&
               (!*end || machine_is_among(end, "] .l .h"));
    }
    return false;
}

static bool parse_constant(const char *text, Operand *operand)
{
    char *end;
    if (strchr(text, '.')) {
        operand->kind = OPERAND_REAL;
        operand->real = strtod(text, &end);
    } else {
        operand->bits = strtoull(text, &end, 0);
        operand->is_literal |= strstr(text, "0x") != NULL;
    }
    return end != text && !*end;
}

/* Takes `opening` and the last character off the text, if it starts so. */
static bool unwrap(char **text, const char *opening)
{
    size_t length = strlen(opening);
    if (strncmp(*text, opening, length) != 0 || !(*text)[length])
        return false;
    *text += length;
    (*text)[strlen(*text) - 1] = '\0';
    return true;
}

static bool parse_operand(char *text, Operand *operand)
{
    bool has_minus = text[0] == '-' && !isdigit((unsigned char)text[1]);
    text += has_minus;
    Operand marks = {.negates = has_minus || unwrap(&text, "neg(")};
    marks.is_absolute = unwrap(&text, "|") || unwrap(&text, "abs(");
    marks.extends_sign = unwrap(&text, "sext(");
    operand->is_literal = unwrap(&text, "lit(");
    bool is_known = false;
    for (size_t i = 0; i < SIM_COUNT(named_operands) && !is_known; i++)
        if ((is_known = machine_is_among(text, named_operands[i].names)))
            *operand = named_operands[i].operand;
    operand->negates = marks.negates;
    operand->is_absolute = marks.is_absolute;
    operand->extends_sign = marks.extends_sign;
    return is_known || parse_register(text, operand) || parse_constant(text, operand);
}

static const char *next_modifier(const char *text)
{
    text += item_length(text);
    return text + strspn(text, ", ");
}

static const char *plain_name(Pool *pool, const char *text, size_t length)
{
    static const char *const encodings[] = {"_dpp", "_sdwa", "_e32", "_e64"};
    const char *name = sim_pool_format(pool, "%.*s", (int)length, text);
    for (size_t i = 0; i < SIM_COUNT(encodings); i++) {
        const char *shorter = machine_without(pool, name, encodings[i]);
        name = shorter ? shorter : name;
    }
    return name;
}

static void parse_single(Pool *pool, const char *text, Instruction *instruction)
{
    size_t length = strcspn(text, " ");
    instruction->name = plain_name(pool, text, length);
    instruction->operands = sim_pool_allocate(pool, MAX_OPERANDS, sizeof(Operand));
    instruction->is_understood = true;
    text += length;
    for (bool has_more = *text; has_more && instruction->operand_count < MAX_OPERANDS;) {
        text += strspn(text, ", ");
        length = item_length(text);
        instruction->is_understood &=
            parse_operand(sim_pool_format(pool, "%.*s", (int)length, text),
                          &instruction->operands[instruction->operand_count++]);
        text += length;
        has_more = *text == ',';
    }
    instruction->modifiers = text + strspn(text, " ");
    for (text = instruction->modifiers; *text; text = next_modifier(text))
        instruction->is_understood &= is_among(text, strcspn(text, ": "), known_modifiers);
}

void machine_parse(Object *object, Instruction *instruction)
{
    static const char separator[] = " :: ";
    const char *text = instruction->op.listing;
    const char *second = strstr(text, separator);
    if (second) {
        text = sim_pool_format(&object->pool, "%.*s", (int)(second - text), text);
        instruction->partner = sim_pool_allocate(&object->pool, 1, sizeof(Instruction));
        parse_single(&object->pool, second + strlen(separator), instruction->partner);
    }
    parse_single(&object->pool, text, instruction);
    instruction->is_understood &= !second || instruction->partner->is_understood;

    /* The listing shows a literal as it was before linking. */
    uint64_t last_word = instruction->address + instruction->size - 4;
    if (!sim_table_get(&object->relocated, last_word).number)
        return;
    for (unsigned i = instruction->operand_count; i-- > 1;) {
        if (instruction->operands[i].kind == OPERAND_INTEGER) {
            instruction->operands[i].bits = machine_read_object(object, last_word, 4);
            return;
        }
    }
    instruction->is_understood = false;
}

const char *machine_modifier(const Instruction *instruction, const char *name)
{
    for (const char *text = instruction->modifiers; *text; text = next_modifier(text)) {
        const char *rest = text;
        if (sim_skip(&rest, name) && (!*rest || *rest == ' ' || *rest == ':'))
            return *rest == ':' ? rest + 1 : "";
    }
    return NULL;
}

uint64_t machine_modifier_number(const Instruction *instruction, const char *name,
                                 uint64_t otherwise)
{
    const char *value = machine_modifier(instruction, name);
    return value ? strtoull(value, NULL, 0) : otherwise;
}

unsigned machine_modifier_list(const Instruction *instruction, const char *name, unsigned width,
                               unsigned otherwise)
{
    const char *value = machine_modifier(instruction, name);
    if (!value)
        return otherwise;
    unsigned items = 0;
    for (unsigned shift = 0; shift < 32 && (*value == '[' || *value == ','); shift += width) {
        char *end;
        items |= (unsigned)(strtoul(value + 1, &end, 10) & ones(width)) << shift;
        value = end;
    }
    return items;
}
