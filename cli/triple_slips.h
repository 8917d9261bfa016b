/* Catches slips in -mtriple. LLVM takes any text for a triple, and no rule would fire. */
#ifndef WAVEFOLD_CLI_TRIPLE_SLIPS_H
#define WAVEFOLD_CLI_TRIPLE_SLIPS_H

#include <stdbool.h>

/* Prints what is wrong, with a suggestion. NULL and "" are fine. */
bool is_sound_triple(const char *triple);

#endif
