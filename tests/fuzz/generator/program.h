/* Makes a whole program from a seed. */
#ifndef WAVEFOLD_FUZZ_PROGRAM_H
#define WAVEFOLD_FUZZ_PROGRAM_H

#include <stddef.h>
#include <stdint.h>

/* A program's first line: this, then wavefold's options with a space before each. */
#define FLAGS_PREFIX "; flags:"

/* The text of a module, to be freed by the caller. `shape` names the shape that the program is
 * built around, or is NULL for any. */
char *generate_program(uint64_t seed, const char *shape);

/* NULL past the last. */
const char *shape_name_at(size_t index);

#endif
