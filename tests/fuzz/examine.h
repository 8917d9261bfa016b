/* Holds one program to the laws that every rewrite must keep. */
#ifndef WAVEFOLD_FUZZ_EXAMINE_H
#define WAVEFOLD_FUZZ_EXAMINE_H

#include "check/check.h"

/* The steps of an examination, in order. A fault is named after the step that found it. */
typedef enum Step {
    STEP_READ,
    STEP_OPTIMIZE,
    STEP_VERIFY,
    STEP_LEFTOVERS,
    STEP_BITCODE,
    STEP_SECOND_RUN,
    STEP_CHECK,
    STEP_COMPILE,
    STEP_DONE
} Step;

enum {
    MOST_RULES = 128
};

typedef struct Rigour {
    unsigned trials; /* of the checker; 0 skips it */
    uint64_t seed;   /* of its trials */
    bool compile;    /* with llc */
} Rigour;

/* Filled in as the examination goes, so that it tells where a crash happened. */
typedef struct Finding {
    Step step; /* STEP_DONE if there is no fault */
    size_t rewrites;
    unsigned fired[MOST_RULES]; /* by the index of wavefold_rule_at */
    bool checked;
    bool undecided;
    bool compiled;     /* the output's machine code is sound */
    char detail[4096]; /* of the fault, or the reason for being undecided */
} Finding;

/* `program` is a module's text, which may start with a line of flags. */
void examine(const char *program, Rigour rigour, Finding *finding);

/* What it means when a step fails. */
const char *fault_name(Step step);

/* NULL unless the text parses and verifies. `complaint` may be NULL. */
LLVMModuleRef read_program(LLVMContextRef context, const char *program, char **complaint);

#endif
