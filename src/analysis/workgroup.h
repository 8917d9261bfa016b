/* What the function says of its workgroup's shape. */
#ifndef WAVEFOLD_ANALYSIS_WORKGROUP_H
#define WAVEFOLD_ANALYSIS_WORKGROUP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Facts Facts;

enum {
    DIMENSIONS = 3
};

typedef struct Workgroup {
    bool read;
    uint32_t required_size[DIMENSIONS]; /* from reqd_work_group_size, or all 0 */
    uint32_t largest_id[DIMENSIONS];    /* of a work item */
} Workgroup;

const Workgroup *workgroup_of(Facts *facts);

#endif
