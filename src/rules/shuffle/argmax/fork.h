/* A choice that clang leaves as branches, as it does for `if (a || (b && c)) x = y;`:
 *
 *     head:  br %a, take, test
 *     test:  %d = and %b, %c;  br %d, take, join
 *     take:  br join
 *     join:  %r = phi [%y, take], [%x, test] */
#ifndef WAVEFOLD_RULES_SHUFFLE_ARGMAX_FORK_H
#define WAVEFOLD_RULES_SHUFFLE_ARGMAX_FORK_H

#include "engine/edit.h"

enum {
    MAX_FORK_BLOCKS = 5
};

typedef struct Fork {
    LLVMBasicBlockRef join;
    unsigned count;
    LLVMBasicBlockRef blocks[MAX_FORK_BLOCKS]; /* the head first, and not the join */
} Fork;

/* False unless a few blocks lead from the head to the phi, with no cycle and no other way in or
 * out. */
bool read_fork(Facts *facts, LLVMValueRef phi, Fork *fork);

/* What the block branches on, or NULL. */
LLVMValueRef condition_of_block(LLVMBasicBlockRef block);

/* Whether `parts` holds the join's phis and all that lies after the head, casts and branches
 * aside. */
bool holds_only(const Fork *fork, const Map *parts);

/* For a fork whose contents are about to die: its branches would keep their conditions alive. They
 * become constant, and the back end removes them. */
void disarm_fork(Edit *edit, const Fork *fork);

#endif
