/* Where the bits of a value come from, through the casts, shifts and joins with which headers
 * fit 8-, 16- and 64-bit values to a shuffle of 32. */
#ifndef WAVEFOLD_RULES_SHUFFLE_BIT_SOURCE_H
#define WAVEFOLD_RULES_SHUFFLE_BIT_SOURCE_H

#include "analysis/origin.h"

Origin source_of_bits(LLVMValueRef value, unsigned offset, unsigned width);

/* The bits of an integer that its last operation makes zero. */
uint64_t plainly_zero_bits(LLVMValueRef value);

/* Whether every user of an integer truncates it to at most 16 bits. A truncation with nsw does
 * not count, since it is poison unless the upper bits repeat the sign. */
bool is_used_as_half_word(LLVMValueRef value);

#endif
