/* A word that is put together by `or`, as a list of pieces: each is some value, shifted and masked.
 */
#ifndef WAVEFOLD_RULES_PACKED_PIECES_H
#define WAVEFOLD_RULES_PACKED_PIECES_H

#include "rules/packed/word.h"

enum {
    MAX_PIECES = 16
};

/* value = (source << shift) & mask, where a narrow source is extended with zeros. */
typedef struct Piece {
    LLVMValueRef value;
    LLVMValueRef source;
    int shift; /* to the right if negative */
    uint32_t mask;
    unsigned operations; /* the fewest instructions that go when the piece does */
} Piece;

typedef struct Pieces {
    Piece items[MAX_PIECES];
    unsigned count;
    bool are_disjoint; /* by the flag on every `or` */
} Pieces;

static inline uint64_t shifted_bits(uint64_t bits, int shift)
{
    if (shift <= -64 || shift >= 64)
        return 0;
    return shift < 0 ? bits >> -shift : bits << shift;
}

/* The bits of its source that a piece takes. */
static inline uint32_t source_bits(const Piece *piece)
{
    return (uint32_t)shifted_bits(piece->mask, -piece->shift);
}

/* Whether the `or` is part of a larger one. */
bool is_inner_join(LLVMValueRef join);

/* For an `or` of scalars of at most 32 bits. */
void find_pieces(Facts *facts, LLVMValueRef root, Pieces *pieces);

#endif
