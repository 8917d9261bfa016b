/* Code on 32-bit words that is planned but not yet built. Each word knows the ranges of its bytes,
 * and operations that those make needless are left out. */
#ifndef WAVEFOLD_RULES_BYTES_WORD_PROGRAM_H
#define WAVEFOLD_RULES_BYTES_WORD_PROGRAM_H

#include "rules/bytes/byte_facts.h"
#include "rules/bytes/view.h"
#include "target/cost.h"

enum {
    MAX_WORDS = 1024,
    MAX_WORD_OPERANDS = 4
};

#define EACH_BYTE(byte) ((uint32_t)(byte) * 0x01010101u)

/* A node's position. Only a phi's operands come after it. 0 is the constant 0. */
typedef uint16_t Word;

typedef enum WordKind {
    WORD_CONSTANT,
    WORD_SOURCE,    /* word `number` of `value`, or `value` extended with zeros */
    WORD_CONDITION, /* `value` is an i1, which fills the word */
    WORD_PHI,       /* with the incoming blocks of `value` */
    WORD_BINARY,    /* `number` is the opcode */
    WORD_BLEND,     /* the bits of the second operand where the first has ones, else the third's */
    WORD_CALL,      /* `number` is the intrinsic, which has three operands */
    WORD_ON_HALVES, /* the same with two operands, each a pair of halves */
    WORD_HALVES_UP  /* each half shifted left by 8 */
} WordKind;

typedef struct WordNode {
    WordKind kind;
    uint32_t number;
    LLVMValueRef value;
    bool is_frozen; /* for a source: poison in it would reach bytes that it did not before */
    unsigned operand_count;
    Word operands[MAX_WORD_OPERANDS];
    LLVMValueRef place; /* it is built before this instruction */
    ByteFacts bytes[BYTES_IN_WORD];
} WordNode;

typedef struct WordProgram {
    Facts *facts;
    const CostTable *costs;
    bool is_scalar; /* it runs on the scalar unit */
    bool has_failed;
    LLVMValueRef root;
    LLVMValueRef place; /* of new nodes: the root, or the end of a phi's incoming block */
    VEC(WordNode) nodes;
} WordProgram;

/* Check `has_failed` before building it. Until then every function accepts any word. */
WordProgram start_program(Facts *facts, LLVMValueRef root, bool is_scalar);
void free_program(WordProgram *program);

/* The pointer lasts until the next node is added. */
const WordNode *node_of(const WordProgram *program, Word word);

/* Whether what is built at `place` can be used at the program's present place. */
bool is_available(WordProgram *program, LLVMValueRef place);

/* Finds an equal node or adds this one, of whose bytes nothing is known yet. */
Word add_node(WordProgram *program, WordNode node);

Word word_constant(WordProgram *program, uint32_t number);
bool is_constant_word(const WordProgram *program, Word word, uint32_t *number);
Word word_binary(WordProgram *program, LLVMOpcode opcode, Word a, Word b);
Word word_with(WordProgram *program, LLVMOpcode opcode, Word a, uint32_t number);
Word word_blend(WordProgram *program, Word mask, Word if_set, Word otherwise);
Word word_call(WordProgram *program, IntrinsicId id, Word a, Word b, Word c);

/* (word >> shift) & mask. A negative shift goes to the left. */
Word word_field(WordProgram *program, Word word, int shift, uint32_t mask);

static inline ByteFacts facts_of_byte(const WordProgram *program, Word word, unsigned index)
{
    return node_of(program, word)->bytes[index];
}

/* Adds to what is known of a byte. */
void learn_byte(WordProgram *program, Word word, unsigned index, ByteFacts facts);

/* Adds that the word's bytes are this operation of those of `a` and `b`. Returns it. */
Word learn_result(WordProgram *program, Word word, LLVMOpcode opcode, IntrinsicId id, Word a,
                  Word b);

/* Each byte of a mask is 0 or 0xff. */
Word learn_mask(WordProgram *program, Word word);
bool is_byte_mask(const WordProgram *program, Word word);

/* Sets `is_used` for the results and all that they need. */
void mark_used(const WordProgram *program, const Word *results, unsigned count,
               bool is_used[MAX_WORDS]);

/* Of the machine code for the results, at most: the back end may also fuse some operations. */
unsigned size_of_words(const WordProgram *program, const Word *results, unsigned count);

#endif
