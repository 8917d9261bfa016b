/* The checker: runs two modules on simulated waves and decides, function by function,
 * whether the second refines the first. It shares no semantics with the rules.
 *
 * It belongs to the program, not to the library: it exits when memory runs out. */
#ifndef WAVEFOLD_CHECK_CHECK_H
#define WAVEFOLD_CHECK_CHECK_H

#include "wavefold.h"

#include <stdint.h>

/* In rising order of severity. */
typedef enum CheckVerdict {
    CHECK_SAME,
    CHECK_UNDECIDED,
    CHECK_DIFFERS
} CheckVerdict;

enum {
    CHECK_DEFAULT_TRIALS = 48,
    CHECK_DEFAULT_STEPS = 1000000
};

/* What aims a trial at rare cases. Zero stands for none. */
typedef struct Favourites {
    uint64_t at[2];     /* the bits of values that it gives to many of its inputs */
    uint64_t variation; /* see variations.h */
} Favourites;

/* All zero gives the defaults. */
typedef struct CheckSettings {
    const wavefold_options *options; /* processor, assumptions, formats; may be NULL */
    const char *function;            /* check only this one */
    uint64_t seed;
    unsigned trials;    /* more are made while changed code has not been reached */
    uint64_t max_steps; /* wave instructions in one run */
    unsigned block[3];  /* the shape of every workgroup; otherwise it is invented */
    bool run_unchanged; /* also run functions that are identical in both modules */
    const struct Toolchain
        *toolchain; /* if set, kernels also run as the machine code that it makes */
} CheckSettings;

/* Valid only during the handler's call. */
typedef struct CheckResult {
    const char *function;
    CheckVerdict verdict;
    bool unchanged;            /* identical, with all that it calls and reads */
    unsigned trials;           /* that ran to the end and agreed */
    unsigned discarded;        /* that say nothing, as when BEFORE has undefined behaviour */
    unsigned few_trials;       /* if CHECK_SAME rests on few for some changed code, how many */
    bool is_vacuous;           /* BEFORE had outputs, but in those trials they were all undefined */
    unsigned shuffles;         /* cross-lane operations in BEFORE */
    unsigned shuffles_reached; /* by a trial that agreed */
    unsigned machine_trials;   /* that agreed as machine code too */
    bool is_machine_verdict;   /* the machine code decided it, not the IR */
    const char *detail;        /* the witness (several lines), the reason, a warning, or "" */
    const char *replay;        /* after CHECK_DIFFERS, the options of `wavefold run` */
} CheckResult;

typedef void (*CheckHandler)(const CheckResult *result, void *context);

/* Calls `handler`, which may be NULL, for each function that `before` defines and for each
 * exported variable that has changed, and returns the most severe verdict. Both modules must
 * verify; they may share a context. Neither is changed. */
CheckVerdict check_modules(LLVMModuleRef before, LLVMModuleRef after, const CheckSettings *settings,
                           CheckHandler handler, void *context);

/* "same", "undecided" or "differs". */
const char *check_verdict_name(CheckVerdict verdict);

#endif
