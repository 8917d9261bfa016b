/* The arguments that a user gives to `wavefold run`:
 *
 *   7   -1.5   0x3f800000      one value for all threads; hexadecimal gives a float's bits
 *   1,2,3   iota               a value for each thread, repeating; the thread's number
 *   <1,2,3,4>                  the elements of a vector or an aggregate
 *   f32[64]  f32[64]=CONTENTS  a buffer: zeros, a repeating list, iota, random or @FILE
 *   _                          invented */
#ifndef WAVEFOLD_CHECK_INPUTS_GIVEN_H
#define WAVEFOLD_CHECK_INPUTS_GIVEN_H

#include "check/inputs/trial.h"

typedef struct ElementType {
    const char *name;
    Usage usage;
    bool is_unsigned;
} ElementType;

typedef struct Given {
    GivenCell *cells;
    uint64_t *buffer_sizes;           /* by parameter, in bytes */
    const ElementType **buffer_types; /* by parameter */
} Given;

/* Puts the arguments and their buffers into the trial. Returns NULL, or the cause of a failure.
 * Everything is allocated from the program's pool. */
const char *sim_give_arguments(Trial *trial, const char *const *arguments, size_t count,
                               Given *given);

#endif
