/* Counts what each function of llc's AMDGPU assembly holds. */
#ifndef WAVEFOLD_CLI_REPORT_ASSEMBLY_H
#define WAVEFOLD_CLI_REPORT_ASSEMBLY_H

#include "report/metrics.h"

#include <stddef.h>

typedef struct MachineFunction {
    char *name;    /* as in the IR */
    char *listing; /* its labels and instructions, one a line */
    Counts counts;
} MachineFunction;

typedef struct Assembly {
    MachineFunction *functions;
    size_t count;
} Assembly;

/* Accepts any text, and finds no function in what is not assembly. */
Assembly parse_assembly(const char *text);
void free_assembly(Assembly *assembly);

#endif
