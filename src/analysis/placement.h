/* Where reads stand among the function's writes and branches, for rules that merge them. */
#ifndef WAVEFOLD_ANALYSIS_PLACEMENT_H
#define WAVEFOLD_ANALYSIS_PLACEMENT_H

#include "analysis/facts.h"

typedef struct Placement {
    LLVMValueRef read;
    uint32_t order; /* of all instructions, dominators first; 0 in unreachable code */
    /* If one read dominates another of its epoch, no barrier to reads lies between them. */
    uint32_t epoch;
    uint32_t region;  /* reads of one region and epoch run for the same lanes, equally often */
    uint32_t section; /* a stretch of one block without any side effect */
} Placement;

/* Fills in the rest for reads that are listed in program order. False when out of memory. */
bool place_reads(Facts *facts, Placement *reads, size_t count);

#endif
