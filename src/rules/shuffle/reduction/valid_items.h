/* Chains whose steps are guarded by a count of valid items, as hipCUB's:
 *
 *     for d in 1, 2, 4, ...:  other = shuffle(v, lane + d);  if (lane + d < valid) v += other;
 *
 * Each guard asks whether the lane that is read is valid, and values only travel downwards. So lane
 * 0 gets the same from plain steps, if the other invalid lanes start with the identity. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_VALID_ITEMS_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_VALID_ITEMS_H

#include "engine/emit.h"

typedef struct Chain Chain;
typedef struct Reduction Reduction;

/* The condition `key + distance < count`, or another such comparison. */
typedef struct ValidTest {
    LLVMValueRef key; /* the lane's number in some form; NULL if there is no test */
    uint64_t distance;
    LLVMIntPredicate predicate;
    LLVMValueRef count;
} ValidTest;

/* Reads a condition under which a step combines, or with `holds` false, does not. */
bool read_valid_test(Facts *facts, LLVMValueRef condition, bool holds, ValidTest *test);

static inline bool tests_same_items(ValidTest a, ValidTest b)
{
    return a.key == b.key && (!a.key || (a.predicate == b.predicate && a.count == b.count));
}

/* Sets `valid` in the reduction that a guarded chain was read into. False if the guards cannot go.
 */
bool drop_valid_tests(Rewriter *rw, const Chain *chain, Reduction *reduction);

/* Of what the two functions below build. */
unsigned size_of_valid_test(const Reduction *reduction);

/* The input, with the identity in the invalid lanes. */
LLVMValueRef build_valid_input(Rewriter *rw, Edit *edit, const Reduction *reduction);

/* The result. A lane that never combined keeps its input, where the identity would quiet a NaN. */
LLVMValueRef build_valid_result(Edit *edit, const Reduction *reduction, LLVMValueRef result);

#endif
