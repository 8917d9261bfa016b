/* Cutting blocks out of the control flow. */
#ifndef WAVEFOLD_ENGINE_SHORTCUT_H
#define WAVEFOLD_ENGINE_SHORTCUT_H

#include "engine/edit.h"

enum {
    MAX_SKIPPED_BLOCKS = 16
};

/* A jump from `start` straight to `end`. Only `start` and the skipped blocks lead to a skipped
 * block, and they lead nowhere but to each other and to `end`. */
typedef struct Shortcut {
    LLVMBasicBlockRef start;
    LLVMBasicBlockRef last; /* the phis of `end` get what they got from this one */
    LLVMBasicBlockRef end;
    unsigned count;
    LLVMBasicBlockRef skipped[MAX_SKIPPED_BLOCKS];
} Shortcut;

static inline bool is_start_or_skipped(const Shortcut *shortcut, LLVMBasicBlockRef block)
{
    for (unsigned i = 0; i < shortcut->count; i++)
        if (shortcut->skipped[i] == block)
            return true;
    return block == shortcut->start;
}

/* Erases the skipped blocks. What still uses their values gets poison. */
void take_shortcut(Edit *edit, const Shortcut *shortcut);

#endif
