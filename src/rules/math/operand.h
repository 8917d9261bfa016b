/* What the math rules share: reading operands that are literals, and building results. */
#ifndef WAVEFOLD_RULES_MATH_OPERAND_H
#define WAVEFOLD_RULES_MATH_OPERAND_H

#include "analysis/float_class.h"
#include "engine/emit.h"

typedef enum LiteralKind {
    NOT_LITERAL,
    LITERAL_POISON,
    LITERAL_UNDEF,
    LITERAL_BITS /* a scalar constant */
} LiteralKind;

typedef struct Literal {
    LiteralKind kind;
    uint64_t bits; /* 0 for the other kinds */
} Literal;

/* Looks through casts. */
Literal literal_of(LLVMValueRef value);

/* Reads the first `count` arguments. False if one is poison. */
bool read_arguments(const Call *call, Literal *literals, unsigned count);

static inline bool is_undefined_literal(Literal literal)
{
    return literal.kind == LITERAL_POISON || literal.kind == LITERAL_UNDEF;
}

/* The value behind any bitcasts, if it and each of them has one use. Otherwise NULL. */
LLVMValueRef sole_source(LLVMValueRef value);

/* Whole edits. */
Outcome fold_to_poison(Rewriter *rw, const Call *call);
Outcome fold_to_bits(Rewriter *rw, const Call *call, uint64_t bits);
/* For a function of a float that passes NaN on: poison gives poison, and undef NaN. */
Outcome fold_undefined_source(Rewriter *rw, const Call *call, Literal source);

/* Refusals that several rules share. */
Outcome decline_strictfp(Rewriter *rw);
Outcome decline_denormal(Rewriter *rw);

/* Whether the constant is a denormal that the function's mode may flush. */
bool may_be_flushed(Rewriter *rw, LLVMTypeRef type, uint64_t bits);

/* Replaces a call by one to another intrinsic that computes the same from the call's arguments
 * at these positions. */
Outcome replace_with_intrinsic(Rewriter *rw, const Call *call, IntrinsicId id,
                               const unsigned *positions, unsigned count);

#endif
