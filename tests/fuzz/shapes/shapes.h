/* Shapes: the kinds of statement that programs are made of. Each writes what some rules match,
 * and often something that they must leave alone. shapes.def lists them. */
#ifndef WAVEFOLD_FUZZ_SHAPES_H
#define WAVEFOLD_FUZZ_SHAPES_H

#include "generator/control.h"
#include "generator/lanes.h"
#include "generator/operands.h"

typedef struct Shape {
    const char *name;
    void (*write)(Generator *g);
    unsigned weight; /* 0 for those that only fill the space between others */
    Features needs;
    unsigned stages; /* a bit for each Stage */
} Shape;

#define SHAPE(name, ...) void shape_##name(Generator *g);
#include "shapes/shapes.def"
#undef SHAPE

/* structure.c */

extern const Shape shape_table[];

/* An index into the table: that of `name`, or a random one if it is NULL. */
unsigned choose_topic(Generator *g, const char *name);
void write_body(Generator *g);

/* Usually nothing; else arithmetic or a side effect, to stand between related calls. */
void perhaps_interrupt(Generator *g);

/* arithmetic.c */

/* An operation on each element of `value`, with other operands as needed. */
Value elementwise(Generator *g, Value value);

/* A call of a function that stores its operand, and returns what differs between lanes. */
Value call_helper(Generator *g, Value word);

/* channels.c */

/* Uses some of a loaded value's elements, directly or by way of other instructions. */
void use_channels(Generator *g, Value value);

/* Uses a value of 32-bit elements only at 16 bits, or nearly so. `another` makes more of its kind.
 */
void use_at_16_bits(Generator *g, Value value, Maker another);

/* The data of an image or format store, often with defaults at its end. */
Value store_data(Generator *g);

/* The type of an image or format load. */
Type texel_type(Generator *g, unsigned channels);

/* Usually nothing; else flags or attributes to stand before the type of a load's call. */
const char *result_promises(Generator *g, Type type);

/* shuffles.c */

/* `value`, of any type, from the lane that `index` names. */
Value shuffle_from(Generator *g, Value value, Value index);

/* Publishes a value in all lanes or only in some. */
void use_in_some_lanes(Generator *g, Value value);

/* lane_reads.c */

/* A uniform value, or one that a careless analysis would take for uniform. */
Value seemingly_uniform(Generator *g, Type type);

#endif
