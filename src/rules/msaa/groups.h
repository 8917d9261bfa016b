/* Sorting a function's sample loads into groups that one fetch could serve, in linear time. */
#ifndef WAVEFOLD_RULES_MSAA_GROUPS_H
#define WAVEFOLD_RULES_MSAA_GROUPS_H

#include "analysis/placement.h"
#include "rules/msaa/sample_load.h"

#define NO_LOAD UINT32_MAX

typedef struct SampleLoad {
    uint32_t call; /* in the rule's array */
    uint32_t sample;
    uint32_t pixel; /* the first load of the same four samples in the same epoch */
    uint32_t next;  /* in its group */
    uint32_t last;  /* of the group, in the load that leads it; otherwise NO_LOAD */
    bool is_chosen; /* for the merge at hand */
    uint8_t dmask;  /* the channels that its result holds */
} SampleLoad;

typedef struct SampleLoads {
    const Call *calls;
    VEC(SampleLoad) loads;
    VEC(Placement) places; /* one for each load */
    VEC(uint32_t) leaders; /* dominators first */
} SampleLoads;

typedef enum Grouping {
    GROUP_WIDELY,  /* any dmasks, in one region and epoch */
    GROUP_NARROWLY /* one dmask, in one section: what the back end would merge by itself */
} Grouping;

/* Takes those of the rule's calls that are still there and that `accept` passes. */
void group_sample_loads(Rewriter *rw, const Call *calls, size_t count,
                        bool (*accept)(Rewriter *rw, const Call *call), Grouping grouping,
                        SampleLoads *groups);

void free_sample_loads(SampleLoads *groups);

#endif
