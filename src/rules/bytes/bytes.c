/* Arithmetic on bytes, done on their words. See docs/words.md. */
#include "rules/bytes/build_words.h"
#include "rules/bytes/present.h"

#include "engine/rule.h"

enum {
    MAX_CHAIN = 24,
    MAX_LOGIC_DEPTH = 3,
    FIRST_GENERATION = 8 /* with perm, and with costs that were measured */
};

#define OPERATIONS_ON_VECTORS                                                                      \
    (OPCODE(Add) | OPCODE(Sub) | OPCODE(Shl) | OPCODE(LShr) | OPCODE(AShr) | OPCODE(Select) |      \
     OPCODE(SExt) | OPCODE(ZExt) | OPCODE(Trunc) | OPCODE(Call))

static bool is_words_of_bytes(LLVMTypeRef type)
{
    if (!is_vector_type(type))
        return false;
    unsigned count = LLVMGetVectorSize(type);
    return (count == 4 || count == 8 || count == 16) && element_bits(type) == 8;
}

/* Casts of the root to its words are left with a cast from them, which they need not keep. */
static void bypass_casts(Edit *edit, LLVMValueRef root, LLVMValueRef bytes)
{
    if (opcode_of(bytes) != LLVMBitCast || !has_one_use(root))
        return;
    LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(root));
    LLVMValueRef words = LLVMGetOperand(bytes, 0);
    if (opcode_of(user) == LLVMBitCast && LLVMTypeOf(user) == LLVMTypeOf(words))
        replace(edit, user, words);
}

/* A chain that was too long ends here now, and may pay in its turn. */
static void revisit_sources(Edit *edit, const WordProgram *program)
{
    for (size_t i = 0; i < program->nodes.count; i++) {
        const WordNode *node = &program->nodes.items[i];
        if (node->kind == WORD_SOURCE && is_words_of_bytes(LLVMTypeOf(node->value)))
            revisit(edit, node->value);
    }
}

static Outcome replace_root(Rewriter *rw, const Lifted *lifted, const ValueList *replaced)
{
    LLVMValueRef root = lifted->program.root;
    Sizes sizes = compare_sizes(lifted, replaced);
    if (sizes.present == 0)
        return UNCHANGED;
    if (sizes.in_words >= sizes.present)
        return decline(rw, "on this processor the bytes cost no more apart than in a word");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef bytes = build_words(edit, lifted);
    revisit_sources(edit, &lifted->program);
    bypass_casts(edit, root, bytes);
    erase_if_unused(edit, bytes);
    replace(edit, root, bytes);
    /* The engine finds only short dead cycles. */
    for (size_t i = 1; i < replaced->count; i++)
        erase(edit, replaced->items[i]);
    return CHANGED;
}

static Outcome compute_in_words(Rewriter *rw, LLVMValueRef root)
{
    Facts *facts = facts_of(rw);
    if (facts->target.generation < FIRST_GENERATION || is_unused(root))
        return UNCHANGED;
    Outcome outcome = UNCHANGED;
    for (bool follows_phis = true;; follows_phis = false) {
        Lifted lifted;
        ValueList replaced = {0};
        if (lift_to_words(facts, root, follows_phis, &lifted) &&
            (lifted.steps > 0 || is_vector_type(LLVMTypeOf(root))) &&
            find_replaced(&lifted, &replaced) &&
            is_reachable(facts, LLVMGetInstructionParent(root))) {
            focus_on(rw, root);
            outcome = replace_root(rw, &lifted, &replaced);
        }
        bool has_phis = lifted.phis.count > 0;
        VEC_FREE(&replaced);
        free_lifted(&lifted);
        if (outcome == CHANGED || !has_phis)
            return outcome;
    }
}

static bool is_operation_on_bytes(Facts *facts, LLVMValueRef instruction)
{
    return is_words_of_bytes(LLVMTypeOf(instruction)) &&
           (opcode_of(instruction) != LLVMCall || intrinsic_of(facts, instruction));
}

/* Whether a word is only used to make a vector of bytes again, by way of bit operations. */
static bool returns_to_bytes(LLVMValueRef word, unsigned depth)
{
    if (!has_one_use(word))
        return false;
    LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(word));
    if (opcode_of(user) == LLVMBitCast)
        return is_words_of_bytes(LLVMTypeOf(user));
    return depth < MAX_LOGIC_DEPTH && is_bitwise(opcode_of(user)) &&
           returns_to_bytes(user, depth + 1);
}

static bool continues_chain(Facts *facts, LLVMValueRef user, LLVMBasicBlockRef block)
{
    LLVMOpcode opcode = opcode_of(user);
    LLVMTypeRef type = LLVMTypeOf(user);
    if (LLVMGetInstructionParent(user) != block)
        return false;
    if (!is_vector_type(type) || element_bits(type) >= 32)
        if (opcode == LLVMBitCast || is_bitwise(opcode))
            return returns_to_bytes(user, 0);
    if (!is_vector_type(type) || (opcode == LLVMCall && !intrinsic_of(facts, user)))
        return false;
    return (opcode_bit(opcode) &
            (OPERATIONS_ON_VECTORS | OPCODE(ICmp) | OPCODE(BitCast) | OPCODE(ShuffleVector))) ||
           is_bitwise(opcode);
}

/* The one value in which all that is computed from `start` ends, or else `start`. Lifting from
 * there keeps what is known of the bytes in between. NULL if the chain goes on for long. */
static LLVMValueRef end_of_chain(Facts *facts, LLVMValueRef start)
{
    LLVMValueRef members[MAX_CHAIN] = {start};
    unsigned count = 1;
    LLVMValueRef end = NULL;
    bool has_several_ends = false;
    for (unsigned next = 0; next < count; next++) {
        FOR_EACH_USE(use, members[next]) {
            LLVMValueRef user = LLVMGetUser(use);
            if (!continues_chain(facts, user, LLVMGetInstructionParent(start))) {
                has_several_ends |= end && end != members[next];
                end = members[next];
                continue;
            }
            unsigned at = 0;
            while (at < count && members[at] != user)
                at++;
            if (at == MAX_CHAIN)
                return has_one_use(start) ? NULL : start;
            if (at == count)
                members[count++] = user;
        }
    }
    return end && !has_several_ends && is_words_of_bytes(LLVMTypeOf(end)) ? end : start;
}

/* sub <4 x i8> (x & 15), 8  =>  ((x & 0x0f0f0f0f) + 0x78787878) ^ 0x80808080 */
static Outcome join_vector(Rewriter *rw, LLVMValueRef instruction)
{
    LLVMValueRef end = end_of_chain(facts_of(rw), instruction);
    if (!end)
        return UNCHANGED; /* it is taken piece by piece from its end: see revisit_sources */
    if (end != instruction && !is_explaining(rw) && compute_in_words(rw, end) == CHANGED)
        return CHANGED;
    return compute_in_words(rw, instruction);
}

const Rule rule_word_vector = {
    .info = {"word.vector", "compute a vector of bytes on whole words",
             "Sums, differences, comparisons, selects, minima, maxima, absolute values, averages "
             "and shifts of 4, 8 or 16 bytes are done on their words, where that is shorter."},
    .phase = PHASE_FORM,
    .opcodes = OPERATIONS_ON_VECTORS,
    .results = TYPE_KIND(Vector),
    .is_candidate = is_operation_on_bytes,
    .apply_to_instruction = join_vector,
};

static unsigned count_ors(LLVMValueRef value, unsigned depth)
{
    if (depth == 0 || opcode_of(value) != LLVMOr)
        return 0;
    return 1 + count_ors(LLVMGetOperand(value, 0), depth - 1) +
           count_ors(LLVMGetOperand(value, 1), depth - 1);
}

static bool joins_bytes(Facts *facts, LLVMValueRef instruction)
{
    (void)facts;
    LLVMTypeRef type = LLVMTypeOf(instruction);
    if (opcode_of(instruction) == LLVMOr)
        return count_ors(instruction, BYTES_IN_WORD - 1) >= BYTES_IN_WORD - 1 &&
               !is_vector_type(type) && LLVMGetIntTypeWidth(type) == 32;
    return is_words_of_bytes(type) &&
           !(has_one_use(instruction) &&
             opcode_of(LLVMGetUser(LLVMGetFirstUse(instruction))) == LLVMInsertElement);
}

/* (x + y & 0xff) | (x + (y & 0xff00) & 0xff00) | ...  =>  the same form as for a vector */
const Rule rule_word_bytes = {
    .info = {"word.bytes", "compute four separate bytes on their word",
             "The operations of word.vector, where the IR does them byte by byte and joins the "
             "results with or or insertelement."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(Or) | OPCODE(InsertElement),
    .is_candidate = joins_bytes,
    .apply_to_instruction = compute_in_words,
};
