/* Turns a program of words into IR. */
#ifndef WAVEFOLD_RULES_BYTES_BUILD_WORDS_H
#define WAVEFOLD_RULES_BYTES_BUILD_WORDS_H

#include "engine/edit.h"
#include "rules/bytes/lift.h"

/* Returns the value that takes the root's place. */
LLVMValueRef build_words(Edit *edit, const Lifted *lifted);

#endif
