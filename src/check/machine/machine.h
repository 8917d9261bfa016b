/* What the rest of the checker uses of machine code: compiling a kernel, and judging a trial. */
#ifndef WAVEFOLD_CHECK_MACHINE_MACHINE_H
#define WAVEFOLD_CHECK_MACHINE_MACHINE_H

#include "check/machine/toolchain.h"
#include "check/verdicts/judge.h"

/* Compiles the kernels of one module on demand, and keeps the results. */
typedef struct Compiler {
    const Toolchain *toolchain;
    Program *program;
    struct Object *objects;
    struct MachineWave *waves; /* which the kernels share, as one runs at a time */
} Compiler;

/* Why a kernel has no machine code that can run. */
typedef struct Obstacle {
    const char *what; /* NULL if it has */
    bool is_fault;    /* of the back end: it failed, or wrote an instruction that does not exist */
} Obstacle;

/* `program` has not been decoded yet. From now on it sees memory as machine code does. */
void machine_compiler_init(Compiler *compiler, const Toolchain *toolchain, Program *program);
void machine_compiler_free(Compiler *compiler);

/* The result is valid as long as the compiler and the closure. */
Obstacle machine_compile(Compiler *compiler, const Closure *closure, Executor *executor);

/* The machine code of both versions of a kernel. */
typedef struct MachinePair {
    Executor before;            /* without a kernel if there is no code for it */
    const char *before_failure; /* why there is none, if the back end failed */
    Executor after;
    bool is_one_kernel; /* nothing changed, so the code is held against its IR alone */
    /* Set by the trials: an instruction at which both depart from the IR in the same way. */
    const Op *shared_fault;
    unsigned inexact_inspections;
} MachinePair;

/* Judges the trial in which `judge->before_run` has just interpreted BEFORE. */
Finding machine_judge(Judge *judge, MachinePair *pair);

/* AFTER's part of a witness: its value, the store that wrote it, and the cross-lane instruction
 * that most likely spoiled it. */
void machine_print_side(FILE *out, const Run *after, const Mismatch *mismatch);

#endif
