/* What the IR allows a back end, beyond what the interpreter's runs of it show. */
#ifndef WAVEFOLD_CHECK_MACHINE_BACK_END_FREEDOM_H
#define WAVEFOLD_CHECK_MACHINE_BACK_END_FREEDOM_H

#include "check/verdicts/outcome.h"

/* Drops the mismatches that approximate arithmetic explains. `run` is the machine code's. */
void machine_drop_approximations(const Closure *before, const Run *run, Mismatches *mismatches);

/* Whether the trial's pointers alias, and metadata may have promised that they do not. */
bool machine_may_break_aliasing(const Closure *before, const Trial *trial);

/* Whether any sum has `contract`. */
bool machine_may_contract(const Closure *before);

#endif
