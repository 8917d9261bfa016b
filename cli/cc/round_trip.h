/* Asks the compiler what it makes of IR that another libLLVM wrote. */
#ifndef WAVEFOLD_CLI_CC_ROUND_TRIP_H
#define WAVEFOLD_CLI_CC_ROUND_TRIP_H

#include "cc/job.h"

/* The file `ir` as `clang` prints it, less the comments, or NULL if it cannot read the file. The
 * caller frees it. */
char *read_as_compiler(Job *job, const char *clang, const char *ir);

/* A file with `ir` as the compiler's own bitcode. Gives up, and returns NULL, if the compiler does
 * not know all that is in it. */
const char *translate_for_compiler(Job *job, const char *clang, const char *ir);

#endif
