/* A value of any type as the 32-bit words that moves between lanes take. */
#ifndef WAVEFOLD_RULES_LANE_WORDS_H
#define WAVEFOLD_RULES_LANE_WORDS_H

#include "engine/emit.h"
#include "target/registers.h"

/* The functions below take no other type. */
bool can_move_as_words(LLVMTypeRef type);

/* To an i32 or a vector of them, and back. */
LLVMValueRef to_words(LLVMBuilderRef builder, LLVMValueRef value);
LLVMValueRef from_words(LLVMBuilderRef builder, LLVMValueRef words, LLVMTypeRef type);

/* Applies `move` to each 32-bit word of `source` and of `fill`, which may be NULL. */
typedef LLVMValueRef WordMove(const void *context, LLVMValueRef word, LLVMValueRef fill);
LLVMValueRef build_in_words(Edit *edit, LLVMValueRef source, LLVMValueRef fill, WordMove *move,
                            const void *context);

#endif
