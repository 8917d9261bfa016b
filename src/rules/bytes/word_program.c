#include "rules/bytes/word_program.h"

#include <string.h>

static const WordNode zero = {
    .bytes = {{.bits.zero = UINT64_MAX},
              {.bits.zero = UINT64_MAX},
              {.bits.zero = UINT64_MAX},
              {.bits.zero = UINT64_MAX}},
};

WordProgram start_program(Facts *facts, LLVMValueRef root, bool is_scalar)
{
    WordProgram program = {facts, costs_of(&facts->target), is_scalar, false, root, root, {0}};
    program.has_failed = !VEC_PUSH(facts->memory, &program.nodes, zero);
    return program;
}

void free_program(WordProgram *program)
{
    VEC_FREE(&program->nodes);
}

const WordNode *node_of(const WordProgram *program, Word word)
{
    return word ? &program->nodes.items[word] : &zero;
}

bool is_available(WordProgram *program, LLVMValueRef place)
{
    return !place || place == program->place ||
           (place == program->root && dominates(program->facts, LLVMGetInstructionParent(place),
                                                LLVMGetInstructionParent(program->place)));
}

static bool same_node(const WordNode *a, const WordNode *b)
{
    return a->number == b->number && a->kind == b->kind && a->value == b->value &&
           a->is_frozen == b->is_frozen && !memcmp(a->operands, b->operands, sizeof a->operands);
}

Word add_node(WordProgram *program, WordNode node)
{
    for (size_t i = node.kind == WORD_PHI ? program->nodes.count : 0; i < program->nodes.count; i++)
        if (same_node(&program->nodes.items[i], &node) &&
            is_available(program, program->nodes.items[i].place))
            return (Word)i;
    node.place = node.kind == WORD_CONSTANT || node.kind == WORD_PHI ? NULL : program->place;
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        node.bytes[i] = facts_from_bits(node.kind == WORD_CONSTANT
                                            ? known_number(node.number >> 8 * i & UINT8_MAX)
                                            : unknown_bits(8));
    program->has_failed = program->has_failed || program->nodes.count == MAX_WORDS ||
                          !VEC_PUSH(program->facts->memory, &program->nodes, node);
    return program->has_failed ? 0 : (Word)(program->nodes.count - 1);
}

Word word_constant(WordProgram *program, uint32_t number)
{
    return add_node(program, (WordNode){.kind = WORD_CONSTANT, .number = number});
}

bool is_constant_word(const WordProgram *program, Word word, uint32_t *number)
{
    *number = node_of(program, word)->number;
    return node_of(program, word)->kind == WORD_CONSTANT;
}

void learn_byte(WordProgram *program, Word word, unsigned index, ByteFacts facts)
{
    if (node_of(program, word)->kind == WORD_CONSTANT)
        return;
    ByteFacts *known = &program->nodes.items[word].bytes[index];
    *known = both_facts(*known, facts);
}

Word learn_result(WordProgram *program, Word word, LLVMOpcode opcode, IntrinsicId id, Word a,
                  Word b)
{
    if (node_of(program, word)->kind == WORD_CONSTANT)
        return word;
    ByteFacts *known = program->nodes.items[word].bytes;
    ByteFacts last[3];
    for (unsigned i = 0; i < BYTES_IN_WORD; i++) {
        const ByteFacts given[] = {known[i], facts_of_byte(program, a, i),
                                   facts_of_byte(program, b, i)};
        /* Mostly the same is known of all four. */
        known[i] = i > 0 && !memcmp(given, last, sizeof last)
                       ? known[i - 1]
                       : both_facts(given[0], facts_of_result(opcode, id, given[1], given[2]));
        memcpy(last, given, sizeof last);
    }
    return word;
}

Word learn_mask(WordProgram *program, Word word)
{
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        learn_byte(program, word, i, facts_of_mask());
    return word;
}

bool is_byte_mask(const WordProgram *program, Word word)
{
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        if (!is_mask(facts_of_byte(program, word, i)))
            return false;
    return true;
}

static KnownBits known_of_word(const WordProgram *program, Word word)
{
    const ByteFacts *bytes = node_of(program, word)->bytes;
    KnownBits known = bytes[0].bits;
    for (unsigned i = 1; i < BYTES_IN_WORD; i++)
        known = known_pair(known, 8 * i, bytes[i].bits);
    return known;
}

static bool leaves_as_it_is(LLVMOpcode opcode, KnownBits a, KnownBits b)
{
    if (opcode == LLVMAnd)
        return !(~a.zero & ~b.one);
    return opcode == LLVMOr ? !(~b.zero & ~a.one) : opcode != LLVMMul && b.max == 0;
}

static bool is_binary_with_constant(const WordProgram *program, Word word, LLVMOpcode opcode,
                                    uint32_t *number)
{
    const WordNode *node = node_of(program, word);
    return node->kind == WORD_BINARY && node->number == opcode &&
           is_constant_word(program, node->operands[1], number);
}

Word word_binary(WordProgram *program, LLVMOpcode opcode, Word a, Word b)
{
    uint32_t number;
    bool is_associative = is_bitwise(opcode) || opcode == LLVMAdd;
    if (is_associative && is_constant_word(program, a, &number)) {
        Word constant = a;
        a = b;
        b = constant;
    }
    KnownBits x = known_of_word(program, a);
    KnownBits y = known_of_word(program, b);
    KnownBits known = known_of_operation(opcode, INTR_NONE, 32, x, y);
    if (is_known_constant(known))
        return word_constant(program, (uint32_t)known.min);
    if (leaves_as_it_is(opcode, x, y))
        return a;
    if (is_associative && leaves_as_it_is(opcode, y, x))
        return b;
    if (is_associative && is_known_constant(y) &&
        is_binary_with_constant(program, a, opcode, &number)) {
        Word inner = node_of(program, a)->operands[0];
        known = known_of_operation(opcode, INTR_NONE, 32, known_number(number), y);
        Word merged = word_with(program, opcode, inner, (uint32_t)known.min);
        return opcode == LLVMAdd ? merged : learn_result(program, merged, opcode, INTR_NONE, a, b);
    }
    Word word = add_node(
        program,
        (WordNode){.kind = WORD_BINARY, .number = opcode, .operand_count = 2, .operands = {a, b}});
    if (is_bitwise(opcode))
        return learn_result(program, word, opcode, INTR_NONE, a, b);
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        learn_byte(program, word, i, facts_from_bits(known_field(known, 8 * i, 8)));
    return word;
}

Word word_with(WordProgram *program, LLVMOpcode opcode, Word a, uint32_t number)
{
    if (opcode != LLVMMul && number == (opcode == LLVMAnd ? UINT32_MAX : 0))
        return a;
    return word_binary(program, opcode, a, word_constant(program, number));
}

Word word_field(WordProgram *program, Word word, int shift, uint32_t mask)
{
    if (shift != 0)
        word = word_with(program, shift < 0 ? LLVMShl : LLVMLShr, word, (uint32_t)abs(shift));
    return word_with(program, LLVMAnd, word, mask);
}

Word word_blend(WordProgram *program, Word mask, Word if_set, Word otherwise)
{
    uint32_t number;
    if (is_binary_with_constant(program, mask, LLVMXor, &number) && number == UINT32_MAX) {
        Word if_clear = if_set;
        Word if_inverse_set = otherwise;
        return word_blend(program, node_of(program, mask)->operands[0], if_inverse_set, if_clear);
    }
    if (otherwise == 0)
        return word_binary(program, LLVMAnd, mask, if_set);
    if (is_constant_word(program, if_set, &number) && number == UINT32_MAX)
        return word_binary(program, LLVMOr, mask, otherwise);
    return add_node(
        program,
        (WordNode){.kind = WORD_BLEND, .operand_count = 3, .operands = {mask, if_set, otherwise}});
}

Word word_call(WordProgram *program, IntrinsicId id, Word a, Word b, Word c)
{
    return add_node(
        program,
        (WordNode){.kind = WORD_CALL, .number = id, .operand_count = 3, .operands = {a, b, c}});
}

void mark_used(const WordProgram *program, const Word *results, unsigned count,
               bool is_used[MAX_WORDS])
{
    Word pending[MAX_WORDS];
    unsigned pending_count = 0;
    memset(is_used, 0, MAX_WORDS * sizeof *is_used);
    for (;;) {
        for (unsigned i = 0; i < count; i++) {
            if (!is_used[results[i]])
                pending[pending_count++] = results[i];
            is_used[results[i]] = true;
        }
        if (pending_count == 0)
            return;
        const WordNode *node = node_of(program, pending[--pending_count]);
        results = node->operands;
        count = node->operand_count;
    }
}

/* Of the constants that an instruction with a long encoding needs in registers. */
static unsigned size_of_literals(const WordProgram *program, const WordNode *node,
                                 bool is_loaded[MAX_WORDS])
{
    unsigned size = 0;
    unsigned literals = 0;
    for (unsigned i = 0; i < node->operand_count; i++) {
        uint32_t number;
        Word operand = node->operands[i];
        if (!is_constant_word(program, operand, &number) || is_inline_constant(number))
            continue;
        unsigned move = literals++ ? program->costs->copy : program->costs->long_literal;
        size += is_loaded[operand] ? 0 : move;
        is_loaded[operand] |= move > 0;
    }
    return size;
}

/* The back end takes a blend with a constant apart. */
static bool becomes_bit_insert(const WordProgram *program, const WordNode *blend)
{
    return !program->is_scalar && node_of(program, blend->operands[1])->kind != WORD_CONSTANT &&
           node_of(program, blend->operands[2])->kind != WORD_CONSTANT;
}

unsigned size_of_words(const WordProgram *program, const Word *results, unsigned count)
{
    bool is_used[MAX_WORDS];
    bool is_loaded[MAX_WORDS] = {0};
    mark_used(program, results, count, is_used);
    unsigned size = 0;
    for (size_t i = 0; i < program->nodes.count; i++) {
        const WordNode *node = &program->nodes.items[i];
        if (!is_used[i] || node->kind == WORD_CONSTANT || node->kind == WORD_SOURCE ||
            node->kind == WORD_PHI)
            continue;
        size += program->costs->operation;
        if (node->kind == WORD_BLEND && !becomes_bit_insert(program, node))
            size += 2u * program->costs->operation;
        else if (node->kind != WORD_BINARY && !program->is_scalar)
            size += size_of_literals(program, node, is_loaded);
    }
    return size;
}
