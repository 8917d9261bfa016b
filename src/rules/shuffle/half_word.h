/* 16-bit values, which headers widen to fit a shuffle of 32. */
#ifndef WAVEFOLD_RULES_SHUFFLE_HALF_WORD_H
#define WAVEFOLD_RULES_SHUFFLE_HALF_WORD_H

#include "ir/values.h"

/* Whether every user of an integer truncates it to at most 16 bits. A truncation with nsw does
 * not count, since it is poison unless the upper bits repeat the sign. */
bool is_used_as_half_word(LLVMValueRef value);

#endif
