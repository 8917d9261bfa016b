/* The 32-bit words that the rules on packed values read and build. */
#ifndef WAVEFOLD_RULES_PACKED_WORD_H
#define WAVEFOLD_RULES_PACKED_WORD_H

#include "analysis/origin.h"
#include "rules/catalogue.h"
#include "support/bits.h"
#include "target/cost.h"

/* Word `index` of a value of any type. A narrower value counts as extended with zeros. */
typedef struct Word {
    LLVMValueRef holder;
    unsigned index;
} Word;

static inline bool same_word(Word a, Word b)
{
    return a.holder == b.holder && a.index == b.index;
}

bool constant_word(Word word, uint64_t *bits);

/* False unless the bits lie in one word, of a value that is at most a word or is whole words. If
 * that is constant, all of it must be defined. */
bool word_holding(Origin origin, Word *word);

/* The word as an i32. It is poison if any element in it is. */
LLVMValueRef build_word(Edit *edit, Word word);

static inline bool is_integer_of(LLVMValueRef value, unsigned width)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) == width;
}

/* These rules go by the costs of a processor, and may bring the first intrinsic into a module. */
static inline bool knows_processor(Rewriter *rw)
{
    return target_of(rw)->generation != 0;
}

/* v_perm_b32 and the 16-bit instructions came with gfx8. */
static inline bool has_sub_word_instructions(Rewriter *rw)
{
    return target_of(rw)->generation >= 8;
}

/* The only user, if it is in the same block. Otherwise NULL. */
LLVMValueRef only_user_nearby(LLVMValueRef instruction);

/* The position of a constant operand of a commutative operation, whose value it gives, or -1. */
int constant_side(LLVMValueRef operation, uint64_t *number);

enum {
    MAX_SPLAT_ELEMENTS = 64
};

/* `number` in each element of an integer type, which has no more than that many. */
LLVMValueRef splat_integer(LLVMTypeRef type, uint64_t number);

LLVMValueRef build_with_constant(Edit *edit, LLVMOpcode opcode, LLVMValueRef value,
                                 uint64_t number);

/* To the left, or for a negative amount to the right with zeros. Builds nothing for 0. */
LLVMValueRef build_shifted(Edit *edit, LLVMValueRef value, int amount);

/* `a` may be NULL, for the first of several operands. */
LLVMValueRef build_joined(Edit *edit, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b);

LLVMValueRef build_perm(Edit *edit, LLVMValueRef high, LLVMValueRef low, LLVMValueRef selectors);

#endif
