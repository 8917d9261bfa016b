/* (x & mask) | bits, with which kernels turn nibbles into halves. On gfx9 v_and_or_b32 can read
 * only one of the two constants from a scalar register, and the back end never moves the other to a
 * vector register, however many such pairs there are. A guard does. */
#include "rules/packed/word.h"

enum {
    MAX_GAP = 64, /* between two pairs that share a guard */
    MAX_MASKS = 8,
    /* The register may cost a wave of occupancy, which a few instructions are not worth. */
    LEAST_GAIN = 8 * INSTRUCTION
};

static bool is_literal(LLVMValueRef operation, LLVMValueRef *other, uint64_t *number)
{
    int side = constant_side(operation, number);
    *other = LLVMGetOperand(operation, side == 0);
    return side >= 0 && !is_inline_constant((uint32_t)*number);
}

/* The back end has other ways with whole bytes. */
static bool is_byte_mask(uint64_t mask)
{
    return mask == (mask & 0x01010101) * UINT8_MAX;
}

static bool read_pair(LLVMValueRef join, uint64_t *bits, uint64_t *mask)
{
    LLVMValueRef masked, source;
    return (opcode_of(LLVMGetOperand(join, 0)) == LLVMAnd ||
            opcode_of(LLVMGetOperand(join, 1)) == LLVMAnd) &&
           is_literal(join, &masked, bits) && is_literal(masked, &source, mask) &&
           is_integer_of(join, 32) && !is_byte_mask(*mask) && only_user_nearby(masked);
}

static bool is_pair(Facts *facts, LLVMValueRef join)
{
    (void)facts;
    uint64_t bits, mask;
    return read_pair(join, &bits, &mask);
}

/* A guard would take a uniform value off the scalar unit. Another `or` makes it v_or3_b32 anyway.
 * Lookups with perm already hold their table in registers, and one more was seen to cost occupancy.
 */
static bool would_join(Facts *facts, LLVMValueRef join)
{
    LLVMValueRef user = only_user_nearby(join);
    return !(user && (opcode_of(user) == LLVMOr || intrinsic_id_of(facts, user) == INTR_PERM)) &&
           is_surely_varying(facts, &facts->estimated_varying, join);
}

/* The first pair from `at` on that sets these bits, unless it is far. */
static LLVMValueRef next_pair(Facts *facts, LLVMValueRef at, uint64_t bits, uint64_t *mask)
{
    for (unsigned gap = 0; at && gap < MAX_GAP; gap++, at = LLVMGetNextInstruction(at)) {
        uint64_t own;
        if (opcode_of(at) == LLVMOr && read_pair(at, &own, mask) && own == bits &&
            would_join(facts, at))
            return at;
    }
    return NULL;
}

/* Each pair saves an instruction, and each mask then takes a scalar move. */
static bool pays(Facts *facts, LLVMValueRef first, uint64_t bits)
{
    const CostTable *costs = costs_of(&facts->target);
    uint64_t masks[MAX_MASKS + 1];
    unsigned mask_count = 0;
    unsigned saved = 0;
    for (LLVMValueRef at = first;
         mask_count < MAX_MASKS && (at = next_pair(facts, at, bits, &masks[mask_count]));
         at = LLVMGetNextInstruction(at)) {
        unsigned known = 0;
        while (masks[known] != masks[mask_count])
            known++;
        mask_count += known == mask_count;
        saved += (unsigned)(costs->mask_and_set - costs->masked_join);
    }
    return mask_count < MAX_MASKS &&
           saved >= LEAST_GAIN + costs->copy + costs->guard_wait + mask_count * costs->mask_word;
}

/* x & 0x000f000f | 0x64006400, many times  =>  x & 0x000f000f | guard(0x64006400) */
static Outcome hold_bits_in_register(Rewriter *rw, LLVMValueRef first)
{
    Facts *facts = facts_of(rw);
    const CostTable *costs = costs_of(target_of(rw));
    uint64_t bits, mask;
    if (!knows_processor(rw) || costs->mask_and_set <= costs->masked_join ||
        !read_pair(first, &bits, &mask) || !would_join(facts, first) || !pays(facts, first, bits))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef held = emit_guard(edit, constant_i32(rw, (uint32_t)bits));
    for (LLVMValueRef at = first; at;
         at = next_pair(facts, LLVMGetNextInstruction(at), bits, &mask))
        set_operand(edit, at, (unsigned)constant_side(at, &mask), held);
    return CHANGED;
}

const Rule rule_word_mask_and_set = {
    .info = {"word.mask-and-set", "mask a word and set bits in one instruction",
             "On gfx9, `and` and `or` with two literals are two instructions. Where a block has "
             "enough of them that set the same bits, a guard holds those in a vector register, and "
             "each pair becomes v_and_or_b32."},
    .phase = PHASE_FINISH,
    .opcodes = OPCODE(Or),
    .is_candidate = is_pair,
    .apply_to_instruction = hold_bits_in_register,
};
