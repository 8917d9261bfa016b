/* Where operands come from, and where results go. */
#ifndef WAVEFOLD_FUZZ_OPERANDS_H
#define WAVEFOLD_FUZZ_OPERANDS_H

#include "generator/generator.h"

/* constants.c */

Value number(Generator *g, Type type, uint64_t bits);

/* Mostly edge values: zeros, infinities, NaNs, denormals, powers of two and their neighbours. */
Value any_constant(Generator *g, Type type);

/* A float constant that half holds exactly. */
Value half_sized_constant(Generator *g, Type type);

/* Fast-math flags; usually none. */
const char *float_flags(Generator *g);

/* operands.c */

/* An input, a constant or an earlier result, which may be poison. */
Value any_value(Generator *g, Type type);

/* Differs from lane to lane and is never poison, so it is safe in a branch or an address. */
Value input_value(Generator *g, Type type);
Value fresh_input(Generator *g, Type type);

/* The same in all active lanes, and never poison. */
Value uniform_value(Generator *g, Type type);

/* What folds look for: often a constant, undef or poison. */
Value odd_operand(Generator *g, Type type);

/* Never poison. Uniform or divergent, and true about half of the time. */
Value any_condition(Generator *g);

/* The uniform parameter of this name, which is added if it is new. */
Value parameter(Generator *g, Type type, const char *name);

/* A small number that no other lane of the wave has. */
Value thread_slot(Generator *g);

/* The same bits as another type of equal size. */
Value reinterpret(Generator *g, Value value, Type type);

Value element_at(Generator *g, Value value, unsigned index);

/* A scalar or a vector of the given elements. */
Value gather_elements(Generator *g, const Value *elements, unsigned count);

/* Has the value stored, at the end of the current branch or sooner. */
void observe(Generator *g, Value value);

/* The same, and offers it to later statements. */
void publish(Generator *g, Value value);

/* Stores the observed values from the `first` on. */
void store_observed(Generator *g, unsigned first);

/* known.c */

/* A scalar of which an analysis can tell something: some bits, a range, a sign or a class. */
Value partly_known_value(Generator *g, Type type);

/* A scalar that is zero, though perhaps not plainly so, or one that is nearly zero. */
Value likely_zero(Generator *g, Type type);

#endif
