/* A word that is put together from bytes that perm has picked. word.pick leaves them in the order
 * of their loads, and the back end would shift and mask each. */
#include "analysis/bits/transfer.h"
#include "rules/packed/pieces.h"

enum {
    SAME_ORDER = 0x03020100
};

typedef struct Reordering {
    LLVMValueRef words[2]; /* the low one, and the high one if there is one */
    uint32_t selectors;
} Reordering;

static bool add_byte(Facts *facts, Reordering *reordering, Origin byte, unsigned place)
{
    uint64_t bits;
    if (origin_constant(byte, &bits)) {
        reordering->selectors |= (uint32_t)PERM_ZERO << 8 * place;
        return bits == 0;
    }
    unsigned side = reordering->words[0] && reordering->words[0] != byte.value;
    if (intrinsic_id_of(facts, byte.value) != INTR_PERM || byte.offset % 8 != 0 ||
        (reordering->words[side] && reordering->words[side] != byte.value))
        return false;
    reordering->words[side] = byte.value;
    reordering->selectors |= (4 * side + byte.offset / 8) << 8 * place;
    return true;
}

static bool may_be_byte(LLVMValueRef value)
{
    return (opcode_bit(opcode_of(value)) & (OPCODE(ZExt) | OPCODE(Shl) | OPCODE(Or))) != 0;
}

static bool joins_picked_bytes(Facts *facts, LLVMValueRef join)
{
    (void)facts;
    return may_be_byte(LLVMGetOperand(join, 0)) && may_be_byte(LLVMGetOperand(join, 1)) &&
           is_integer_of(join, 32) && !is_inner_join(join);
}

/* a.x | b.x << 8 | a.y << 16 | b.y << 24  =>  perm(b, a, 0x05010400) */
static Outcome reorder_bytes(Rewriter *rw, LLVMValueRef root)
{
    Facts *facts = facts_of(rw);
    Reordering reordering = {0};
    for (unsigned i = 0; i < 4; i++)
        if (!add_byte(facts, &reordering, source_of_byte(facts, root, i), i))
            return UNCHANGED;
    Edit *edit = reordering.words[0] ? begin_edit(rw) : NULL;
    if (!edit)
        return UNCHANGED;
    LLVMValueRef low = reordering.words[0];
    LLVMValueRef high = reordering.words[1] ? reordering.words[1] : low;
    return replace(edit, root,
                   reordering.selectors == SAME_ORDER
                       ? low
                       : build_perm(edit, high, low, constant_i32(rw, reordering.selectors)));
}

const Rule rule_word_reorder = {
    .info = {"word.reorder", "join picked bytes with one perm",
             "A word that is shifted together from the bytes of one or two perm calls, and zeros, "
             "becomes one more perm, or none if the bytes keep their order."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(Or),
    .is_candidate = joins_picked_bytes,
    .apply_to_instruction = reorder_bytes,
};
