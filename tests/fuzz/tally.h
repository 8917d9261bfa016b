/* What a run has found so far, and whether that is enough. */
#ifndef WAVEFOLD_FUZZ_TALLY_H
#define WAVEFOLD_FUZZ_TALLY_H

#include "examine.h"

typedef struct Reason {
    char text[100]; /* the start of the checker's reason, with # for each number */
    uint64_t count;
    uint64_t first_seed;
} Reason;

typedef struct Tally {
    uint64_t programs;
    uint64_t faults;
    uint64_t checked;
    uint64_t undecided;
    uint64_t compiled;
    uint64_t fired[MOST_RULES]; /* programs in which each rule did */
    Reason reasons[24];         /* the first few for being undecided */
} Tally;

void count_finding(Tally *tally, const Finding *finding, uint64_t seed);
void print_tally(const Tally *tally);

/* Says why, if a rule never fired, too many verdicts were undecided, or llc compiled nothing. */
bool covers_enough(const Tally *tally, bool compiles);

#endif
