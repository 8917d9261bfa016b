/* Values that depend on the lane id alone. All are i32 or i1, and never poison. */
#ifndef WAVEFOLD_FUZZ_LANES_H
#define WAVEFOLD_FUZZ_LANES_H

#include "generator/generator.h"

/* The lane id in one of its spellings, or now and then something that only looks like it. */
Value lane_id(Generator *g);

/* True in some lanes. */
Value lane_condition(Generator *g);

/* A power of two from 2 to the wave size. */
unsigned group_width(Generator *g);

/* The source lanes of HIP's shuffles within groups of `width`. */
Value hip_xor_index(Generator *g, Value lane, unsigned mask, unsigned width);
Value hip_up_index(Generator *g, Value lane, unsigned distance, unsigned width);
Value hip_down_index(Generator *g, Value lane, unsigned distance, unsigned width);
Value hip_lane_index(Generator *g, Value lane, Value source, unsigned width);

/* Any source lane for a shuffle: an idiom, a table or a random expression. */
Value any_lane_index(Generator *g);

#endif
