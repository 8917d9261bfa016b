/* Finds which code differs between two versions of a function. */
#ifndef WAVEFOLD_CHECK_VERDICTS_CHANGES_H
#define WAVEFOLD_CHECK_VERDICTS_CHANGES_H

#include "check/running/program.h"

/* Adds to `changed`, by the address of its Function, each of `functions` that is not identical in
 * `other` or calls such a one. Names and debug information do not count. Marks the blocks of both
 * versions that are new or use a new value. The functions must be decoded, and include all that
 * they call. */
void sim_find_changed_functions(const Closure *functions, Program *other, Table *changed);

#endif
