/* A sum of 32-bit integers as a list of terms, of which some are made of small fields of words. */
#ifndef WAVEFOLD_RULES_PACKED_TERMS_H
#define WAVEFOLD_RULES_PACKED_TERMS_H

#include "analysis/signed_range.h"
#include "engine/elements.h"
#include "rules/packed/word.h"

enum {
    MAX_TERMS = 40
};

/* A constant, or a field of at most 8 bits, extended. */
typedef struct Factor {
    Word word; /* without a holder for a constant */
    unsigned offset;
    unsigned width;
    SignedRange range; /* the field is signed if this reaches below 0 */
    bool has_one_use;
} Factor;

typedef enum TermKind {
    TERM_OTHER,
    TERM_PRODUCT, /* a field alone is one with the constant 1 */
    TERM_DISTANCE /* the absolute value of the difference */
} TermKind;

typedef struct Term {
    Element element;
    TermKind kind;
    Factor factors[2]; /* a constant stands second */
} Term;

typedef struct Terms {
    Term items[MAX_TERMS];
    unsigned count;
} Terms;

static inline bool is_constant_factor(const Factor *factor)
{
    return !factor->word.holder;
}

/* A quick look at an operand of a sum. Each group of terms that fills a word has one that passes.
 */
bool may_be_packed_term(Facts *facts, LLVMValueRef value);

/* For an `add` or a vector.reduce.add of i32. False if fewer than `least` terms are of interest. */
bool find_terms(Facts *facts, LLVMValueRef sum, unsigned least, Terms *terms);

#endif
