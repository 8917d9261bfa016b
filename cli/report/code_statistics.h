/* Counts what each function of llc's AMDGPU assembly holds. */
#ifndef WAVEFOLD_CLI_REPORT_CODE_STATISTICS_H
#define WAVEFOLD_CLI_REPORT_CODE_STATISTICS_H

#include "report/metrics.h"

#include <stddef.h>

typedef struct MachineFunction {
    char *name;      /* as in the IR */
    char *listing;   /* its labels and instructions, one a line */
    char *encodings; /* from -show-mc-encoding, as llvm-mc disassembles them, one a line */
    Counts counts;
} MachineFunction;

typedef struct Assembly {
    MachineFunction *functions;
    size_t count;
} Assembly;

/* Accepts any text, and finds no function in what is not assembly. */
Assembly parse_assembly(const char *text);
void free_assembly(Assembly *assembly);

/* Undoes the IR's quoting: "a\22b" is a"b. The caller frees the result. */
char *unquote_name(const char *name);

#endif
