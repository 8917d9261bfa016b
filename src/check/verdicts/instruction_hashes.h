/* One version of a function, as hashes. An instruction's shape is all but its variable operands;
 * its value also covers everything that those are computed from. */
#ifndef WAVEFOLD_CHECK_VERDICTS_INSTRUCTION_HASHES_H
#define WAVEFOLD_CHECK_VERDICTS_INSTRUCTION_HASHES_H

#include "check/running/program.h"

typedef struct Summary {
    LLVMValueRef source;
    uint64_t shape;
    uint64_t value;
} Summary;

/* Parameters come first, then each block before its instructions. */
typedef struct Listing {
    Function *function;
    Summary *items;
    size_t count;
    size_t capacity;
    Table positions; /* plus one */
    Table values;    /* the set of them */
    Table data;      /* see sim_find_data */
    uint64_t identity;
} Listing;

Listing sim_list_function(Function *function);
void sim_listing_free(Listing *listing);

/* NULL for a constant, and for what lies in a block that cannot be reached. */
const Summary *sim_summary_of(const Listing *listing, LLVMValueRef value);

/* A value that both versions compute stands for itself. One that only lies downstream of a
 * change stands for its shape, so that a change reaches its users and no further. */
uint64_t sim_operand_signature(const Listing *listing, const Listing *other, LLVMValueRef operand);

/* Finds the values that depend on a parameter or on memory, other than through a ballot. */
void sim_find_data(Listing *listing);

static inline bool sim_is_data(const Listing *listing, LLVMValueRef value)
{
    return sim_table_get(&listing->data, key_of(value)).number;
}

static inline bool sim_computes(const Listing *listing, const Summary *summary)
{
    return sim_table_get(&listing->values, summary->value).number;
}

#endif
