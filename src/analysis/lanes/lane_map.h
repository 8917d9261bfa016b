/* The lane map of a call: which lane's value each lane receives. */
#ifndef WAVEFOLD_ANALYSIS_LANES_LANE_MAP_H
#define WAVEFOLD_ANALYSIS_LANES_LANE_MAP_H

#include "analysis/lanes/lane_values.h"
#include "analysis/lanes/move.h"

/* The calls whose lanes each name their source by an operand. */
#define INDEXED_SHUFFLES (FAMILY(BPERMUTE) | FAMILY(WAVE_SHUFFLE))

typedef struct LaneMap {
    signed char source[MAX_LANES]; /* a lane, or GETS_FILL, GETS_ZERO or GETS_ANYTHING */
    Lanes unknown;                 /* these read some lane, but `source` does not say which */
    int if_inactive;               /* what a lane gets if its source is inactive */
    LLVMValueRef fill;             /* set if a lane may get it */
} LaneMap;

/* How an indexed shuffle reads its index. */
typedef struct IndexField {
    unsigned shift; /* of the lane number within the operand */
    unsigned span;  /* it permutes within groups of this many lanes; 0 if that is unknown */
} IndexField;

IndexField index_field(const Target *target, const Intrinsic *intrinsic);

/* The move that a call with constant controls makes, if it is one. */
bool read_move(Facts *facts, LLVMValueRef call, const Intrinsic *intrinsic, Move *move);

/* False unless the call moves its source operand between lanes in a way that we can follow. */
bool read_lane_map(Facts *facts, LLVMValueRef call, const Intrinsic *intrinsic, LaneMap *map);

/* The lanes that `readers` read. */
Lanes lanes_read_by(const LaneMap *map, Lanes readers);

#endif
