/* Takes the IR from the first half of a job through wavefold, for the second. */
#ifndef WAVEFOLD_CLI_CC_HANDOVER_H
#define WAVEFOLD_CLI_CC_HANDOVER_H

#include "cc/libraries.h"

typedef struct Handover {
    const char *bitcode;
    const char *source;    /* what the user calls this code */
    const char *processor; /* or NULL */
    Words features;
    const char *clang;    /* of the job's version */
    Words back_end_flags; /* as that clang takes them */
    bool may_be_saved;    /* by --save-ir */
    Libraries libraries;
} Handover;

/* The file of the rewritten IR, or NULL if nothing was rewritten or the job has an obstacle. */
const char *hand_over(Job *job, const Handover *handover);

/* After hand_over: whether the IR defines no function, as for a file of host code. */
bool found_no_code(Job *job);

void free_handover(Handover *handover);

#endif
