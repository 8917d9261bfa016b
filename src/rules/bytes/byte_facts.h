/* What is known of one byte: its bits, and its range both unsigned and signed. */
#ifndef WAVEFOLD_RULES_BYTES_BYTE_FACTS_H
#define WAVEFOLD_RULES_BYTES_BYTE_FACTS_H

#include "analysis/bits/bounds.h"
#include "analysis/signed_range.h"

typedef struct ByteFacts {
    KnownBits bits;
    SignedRange range;
} ByteFacts;

ByteFacts facts_from_bits(KnownBits bits);

/* A mask is 0 or 0xff. */
static inline ByteFacts facts_of_mask(void)
{
    return (ByteFacts){unknown_bits(8), {-1, 0}};
}

static inline bool is_mask(ByteFacts facts)
{
    return fits_width(facts.range, 1, true);
}

/* Both are true of the byte. */
ByteFacts both_facts(ByteFacts a, ByteFacts b);

/* Of a binary operation. LLVMSelect stands for either operand, and `id` is for LLVMCall. */
ByteFacts facts_of_result(LLVMOpcode opcode, IntrinsicId id, ByteFacts a, ByteFacts b);

static inline KnownBits known_of_operation(LLVMOpcode opcode, IntrinsicId id, uint8_t width,
                                           KnownBits a, KnownBits b)
{
    return known_result(&(IntegerOperation){(uint16_t)opcode, (uint16_t)id, width, width},
                        transfer_of(opcode, id), (KnownBits[]){a, b});
}

#endif
