/* Running exchanges on sets of lanes, to learn what they compute. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_LANE_INPUTS_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_LANE_INPUTS_H

#include "rules/shuffle/reduction/reduction.h"

typedef struct LaneInputs {
    Lanes combined[MAX_LANES]; /* whose inputs each lane's result is made of */
    Lanes touched[MAX_LANES];  /* these, and the lanes that they passed through */
    Lanes repeating;           /* these have some input twice */
} LaneInputs;

void trace_inputs(const Reduction *reduction, LaneInputs *inputs);

/* Whether each used lane gets the inputs that it gets in `wanted`, and touches no further lane
 * that may be inactive. */
bool computes_the_same(const Reduction *reduction, const LaneInputs *wanted);

/* The bits in which a used lane's number differs from those of its inputs. */
unsigned differing_lane_bits(const LaneInputs *inputs, Lanes used);

#endif
