/* Compiles a module with the user's llc, and finds the faults of the back end that show without
 * running the code. */
#ifndef WAVEFOLD_CLI_REPORT_FAULTS_DETECTOR_H
#define WAVEFOLD_CLI_REPORT_FAULTS_DETECTOR_H

#include "arguments.h"
#include "report/code_statistics.h"
#include "report/faults/fault.h"

#include <llvm-c/Types.h>

/* For the flag table of a command that calls back_end_from. */
#define BACK_END_FLAGS                                                                             \
    {"llc", "PROGRAM", "The llc to compile with", false},                                          \
        {"assembler", "PROGRAM", "The llvm-mc to assemble with (default: the one beside llc)",     \
         false},                                                                                   \
        {"global-isel", NULL, "Compile with GlobalISel", false},                                   \
    {                                                                                              \
        "timeout", "SECONDS", "The time that one run of a tool may take (default: 600)", false     \
    }

typedef struct BackEnd {
    char *llc;
    char *llvm_mc;        /* NULL to leave out what it would find */
    const char *llc_flag; /* one more, or NULL */
    bool global_isel;
    unsigned timeout;
} BackEnd;

/* Prints the cause of a failure. Call free_back_end in either case. */
bool back_end_from(const Arguments *arguments, BackEnd *back_end);
void free_back_end(BackEnd *back_end);

typedef struct MachineCode {
    Assembly assembly; /* without the functions that llc aborts on */
    json_t *faults;    /* see fault.h */
    char *failure;     /* NULL, or what went wrong that is no fault of one function */
} MachineCode;

/* What it means when llc aborts before it has selected a function's instructions. */
typedef enum Unselectable {
    UNSELECTABLE_IS_A_FAULT,
    UNSELECTABLE_IS_BAD_INPUT /* such as an intrinsic that the processor lacks: a failure */
} Unselectable;

/* Runs llc once, and once more for each function that it aborts on. For a module of many functions
 * it also runs the first half of llc on slices of it. */
MachineCode compile_and_inspect(const BackEnd *back_end, LLVMModuleRef module,
                                Unselectable unselectable);
void free_machine_code(MachineCode *code);

#endif
