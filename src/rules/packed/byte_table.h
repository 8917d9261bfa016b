/* Loads of a byte at a run-time index from a small table whose content is known: part of a constant
 * global, or a stack slot that the function has just filled with words. */
#ifndef WAVEFOLD_RULES_PACKED_BYTE_TABLE_H
#define WAVEFOLD_RULES_PACKED_BYTE_TABLE_H

#include "rules/packed/word.h"

enum {
    MAX_INDEX_BITS = 4,
    MAX_TABLE_WORDS = 4
};

/* The load reads object[start + index]. Unless its behaviour is undefined, `index` fits in
 * `index_bits`, and at most `size` bytes from `start` on can be read. */
typedef struct Pick {
    LLVMValueRef load;
    LLVMValueRef object;
    LLVMValueRef index;
    unsigned start;
    unsigned index_bits;
    unsigned size;
} Pick;

typedef struct ByteTable {
    Word words[MAX_TABLE_WORDS]; /* without a holder past the end */
} ByteTable;

/* A quick test, which every pick passes. */
bool may_be_pick(LLVMValueRef load);

bool read_pick(Facts *facts, LLVMValueRef value, Pick *pick);

static inline bool read_same_bytes(const Pick *a, const Pick *b)
{
    return a->object == b->object && a->start == b->start && a->index_bits == b->index_bits;
}

/* What the table holds when the load runs. */
bool read_table(Facts *facts, const Pick *pick, ByteTable *table);

bool is_store_to(Facts *facts, LLVMValueRef instruction, LLVMValueRef object);

/* The table's words as i32, of which none is poison. */
void build_table(Edit *edit, const ByteTable *table, LLVMValueRef words[MAX_TABLE_WORDS]);

/* Erases a stack slot that read_table has accepted, with its stores, once nothing loads from it. */
void erase_if_unread(Edit *edit, Facts *facts, LLVMValueRef object);

#endif
