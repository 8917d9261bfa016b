/* The 16-bit value that a 32-bit operand was extended from. */
#ifndef WAVEFOLD_RULES_IMAGE_NARROW_SOURCE_H
#define WAVEFOLD_RULES_IMAGE_NARROW_SOURCE_H

#include "analysis/origin.h"
#include "engine/elements.h"

/* False where fpext and arithmetic may take a denormal half for zero, as an image never does. */
bool reads_half_denormals(Rewriter *rw);

/* Each gives a constant for a constant that fits exactly, and undef for undefined bits.
 * Otherwise the element has no value. */
Element half_source(Rewriter *rw, Origin origin);
Element short_source(Rewriter *rw, Origin origin, bool allow_sign_extension);

/* Whether two 16-bit elements already share a register, the first in its low half. */
bool are_packed(Element low, Element high);

#endif
