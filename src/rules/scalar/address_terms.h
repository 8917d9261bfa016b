/* A global address as a uniform base plus a sum of terms:
 *
 *     getelementptr float, ptr %p, i64 (sext (add nsw %i, 3))  =>  %p + 4 * sext %i + 12
 */
#ifndef WAVEFOLD_RULES_SCALAR_ADDRESS_TERMS_H
#define WAVEFOLD_RULES_SCALAR_ADDRESS_TERMS_H

#include "analysis/facts.h"

enum {
    MAX_TERMS = 8
};

typedef struct Term {
    LLVMValueRef value; /* an integer of at most 64 bits */
    LLVMValueRef step;  /* the getelementptr that adds it */
    uint64_t scale;
    bool is_signed;
    bool is_never_negative; /* by a flag on its extension */
    bool is_uniform;
    bool is_step_uniform; /* all its terms are */
} Term;

typedef struct AddressTerms {
    LLVMValueRef base; /* the last uniform pointer on the way */
    uint64_t constant;
    bool may_wrap; /* the sum is right only modulo 2^33 */
    unsigned count;
    Term terms[MAX_TERMS]; /* in the order of their steps, from the base on */
} AddressTerms;

/* The position of the address in a load, store or atomic; -1 in any other instruction. */
static inline int address_position(LLVMValueRef instruction)
{
    switch (opcode_of(instruction)) {
    case LLVMLoad:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return 0;
    case LLVMStore:
        return 1;
    default:
        return -1;
    }
}

/* A quick look. False for one shifted index, of which the back end knows the range as well, and for
 * an address in which nothing looks bounded. */
bool may_gain_by_ranges(Facts *facts, LLVMValueRef access);

/* False unless the access adds terms that differ between lanes to a uniform pointer. */
bool find_address_terms(Facts *facts, LLVMValueRef access, AddressTerms *address);

/* Whether the two differ at most in their constants, and a hash that is then equal. */
bool have_same_terms(const AddressTerms *a, const AddressTerms *b);
uint64_t hash_of_terms(const AddressTerms *address);

/* Whether a thread's id is found among what the value is computed from. A value that is merely not
 * known to be uniform, such as a frozen one, may well be. */
bool depends_on_thread(Facts *facts, LLVMValueRef value);

/* The most bytes that the term adds, or UINT64_MAX if it may subtract some. */
uint64_t reach_of(Facts *facts, const Term *term);

#endif
